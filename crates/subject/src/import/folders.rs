//! Plain folders: one for each bug, with the faulty program, the fixed program and tests.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use regraft_core::file::read_text;
use regraft_core::{Error, Result};
use walkdir::WalkDir;

use super::Bug;
use super::draft::{Draft, Files};
use super::python_tests::{PythonTests, is_held_out};
use crate::folders::is_passed_over;
use crate::selection::Selection;
use crate::test_files::{is_test_file, may_be_test_file};
use crate::yaml;

const FAULTY: [&str; 2] = ["faulty", "buggy"];
const FIXED: [&str; 2] = ["fixed", "correct"];
/// Keys of a subject that stand in place of those that are worked out.
const SETTINGS: &str = "subject.yaml";
/// The extensions of files that no test depends on, if the fix changes code too.
const PROSE: [&str; 5] = ["md", "rst", "txt", "adoc", "log"];
const DEEPEST: usize = 6;

/// The bugs at or under `source`, in the order of their paths. `out` is where faults are written.
pub fn read(source: &Path, out: &Path) -> Result<Vec<Bug>> {
    let source = &fs_err::canonicalize(source)?;
    let out = out.canonicalize().or_else(|_| std::path::absolute(out))?;
    let name_of = |path: &Path| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let mut walk = WalkDir::new(source)
        .max_depth(DEEPEST)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let (mut bugs, mut strays) = (Vec::new(), BTreeSet::new());
    let mut groups = BTreeSet::new();
    while let Some(entry) = walk.next() {
        let Some(entry) = entry.ok().filter(|it| it.file_type().is_dir()) else {
            continue;
        };
        let folder = entry.path();
        let inner = folder.strip_prefix(source).unwrap_or(folder);
        if entry.depth() > 0 && (is_passed_over(&entry) || folder == out) {
            walk.skip_current_dir();
        } else if is_bug(folder) {
            walk.skip_current_dir();
            groups.extend(inner.ancestors().map(Path::to_owned));
            bugs.push(Bug {
                project: name_of(source),
                name: match entry.depth() {
                    0 => "bug".into(),
                    _ => inner.to_string_lossy().into_owned(),
                },
                draft: draft(folder, source, &out),
            });
        } else {
            strays.insert(inner.to_owned());
        }
    }
    let lacks = |folder: &Path| {
        Error::Input(format!(
            "{} holds no bug; each needs a folder with `faulty`, `fixed` and tests in it",
            folder.display()
        ))
    };
    if bugs.is_empty() {
        return Err(lacks(source));
    }
    // A misspelt name must not make a bug vanish.
    strays.retain(|it| !groups.contains(it) && it.parent().is_some_and(|it| groups.contains(it)));
    bugs.extend(strays.iter().map(|name| Bug {
        project: name_of(source),
        name: name.to_string_lossy().into_owned(),
        draft: Err(lacks(&source.join(name))),
    }));
    Ok(bugs)
}

/// One file alone, such as `correct.csv`, may be about the bugs that lie beside it.
fn is_bug(folder: &Path) -> bool {
    let parts = [part(folder, &FAULTY), part(folder, &FIXED)];
    parts.iter().all(Option::is_some) || parts.iter().flatten().any(|it| it.is_dir())
}

/// The folder or else the file in `folder` that has one of these stems, in any letter case.
fn part(folder: &Path, stems: &[&str]) -> Option<PathBuf> {
    let is_named = |stem: &OsStr| stems.iter().any(|it| stem.eq_ignore_ascii_case(it));
    let paths = folder.read_dir().ok()?.flatten().map(|it| it.path());
    paths
        .filter(|it| it.file_stem().is_some_and(is_named))
        .min_by_key(|it| (!it.is_dir(), is_prose(it), it.clone()))
}

fn is_prose(path: &Path) -> bool {
    match path.extension() {
        Some(extension) => PROSE.iter().any(|it| extension.eq_ignore_ascii_case(it)),
        // Such as README and CHANGES.
        None => (path.file_name()).is_some_and(|it| it == it.to_ascii_uppercase()),
    }
}

fn is_test(path: &Path) -> bool {
    let is_named = |path: &Path| is_test_file(path) || may_be_test_file(path);
    is_named(path) || is_named(path.as_os_str().to_ascii_lowercase().as_ref())
}

/// The outermost file or folder on the way to `path` that is named for held-out tests.
fn held_out_top(path: &Path) -> Option<&Path> {
    path.ancestors().filter(|it| is_held_out(it)).last()
}

/// The files of a folder, or one file under its own name.
fn files_of(path: &Path) -> Result<Files> {
    match path.is_dir() {
        true => Selection::of_path("".as_ref()).read_under(path),
        false => named_files(path),
    }
}

/// A file, or those of a folder, by paths that begin with its name.
fn named_files(path: &Path) -> Result<Files> {
    let name = Path::new(path.file_name().unwrap_or_default());
    Selection::of_path(name).read_under(&path.with_file_name(""))
}

fn draft(folder: &Path, source: &Path, out: &Path) -> Result<Draft> {
    let refuse = |why: &str| Error::Input(format!("{} {why}", folder.display()));
    let faulty = part(folder, &FAULTY).ok_or_else(|| refuse("has no `faulty` file or folder"))?;
    let fixed = part(folder, &FIXED).ok_or_else(|| refuse("has no `fixed` file or folder"))?;
    let (program, mut mended) = (files_of(&faulty)?, files_of(&fixed)?);
    if let Some(name) = program
        .keys()
        .next()
        .filter(|_| faulty.is_file() && fixed.is_file())
    {
        mended = Files::from_iter(mended.into_values().map(|file| (name.clone(), file)));
    }
    mended.retain(|path, file| program.get(path).is_none_or(|it| it.bytes != file.bytes));
    let changed = mended
        .keys()
        .filter(|it| program.contains_key(*it) && !is_test(it));
    // No patch could equal a fix that took in a changelog or a compiled program.
    let is_code = |path: &Path| !is_prose(path) && !program[path].bytes.contains(&0);
    let has_code = changed.clone().any(|it| is_code(it));
    let may_be_target = |path: &Path| !is_test(path) && (is_code(path) || !has_code);
    let kinds = BTreeSet::from_iter(
        changed
            .filter(|it| may_be_target(it))
            .map(|it| it.extension().map(OsStr::to_owned)),
    );
    if kinds.is_empty() {
        return Err(refuse(
            "has no file, tests apart, that is in both versions and differs",
        ));
    }

    let (mut files, mut hidden, mut answers) = (program.clone(), Files::new(), vec![fixed]);
    for entry in fs_err::read_dir(folder)? {
        let path = entry?.path();
        // Only what is named for the tests is copied: a note or a diff beside them may tell the fix.
        let is_for_tests = path
            .file_name()
            .map(PathBuf::from)
            .is_some_and(|name| is_test(&name) || name.starts_with("requirements.txt"));
        if is_held_out(&path) {
            hidden.extend(named_files(&path)?);
            answers.push(path);
        } else if is_for_tests && !out.starts_with(&path) {
            files.extend(named_files(&path)?);
        }
    }
    answers.sort();
    // Held-out tests may also lie among the others, in either version.
    let tests = files.keys().chain(mended.keys()).filter(|it| is_test(it));
    let tops = tests.chain(hidden.keys()).filter_map(|it| held_out_top(it));
    let tops = BTreeSet::from_iter(tops.map(Path::to_owned));
    let is_hidden = |path: &Path| tops.iter().any(|top| path.starts_with(top));
    for version in [&mut files, &mut mended] {
        hidden.extend(version.extract_if(.., |path, _| is_hidden(path)));
    }
    let settings = folder.ancestors().take_while(|it| it.starts_with(source));
    let settings = settings.map(|it| it.join(SETTINGS)).find(|it| it.is_file());
    let given = settings.as_deref().map(yaml::read).transpose()?;
    let lacks = |key| given.as_ref().is_none_or(|it| it.get(key).is_none());

    let mut draft = Draft::default();
    if lacks("targets") {
        let targets = program.keys().filter(|it| {
            kinds.contains(&it.extension().map(OsStr::to_owned))
                && may_be_target(it)
                && !is_hidden(it)
        });
        draft.list("targets", targets);
    }
    let overlay = Files::from_iter(mended.clone().into_iter().filter(|(path, _)| is_test(path)));
    draft.list("overlay", overlay.keys());
    let shown = PythonTests::among(files.iter().chain(&overlay));
    let withheld = PythonTests::among(&hidden);
    if lacks("tests") {
        let remedy = "has no Python test, such as tests/test_a.py; add one, or give `tests` in a subject.yaml";
        shown.write(&mut draft).ok_or_else(|| refuse(remedy))?;
    }
    if lacks("held_out") && !hidden.is_empty() {
        let remedy =
            "has held-out files, but no Python test among them; give `held_out` in a subject.yaml";
        withheld
            .write_held_out(&tops, &mut draft)
            .ok_or_else(|| refuse(remedy))?;
    }
    if lacks("pythonpath") && lacks("tests") {
        draft.list("pythonpath", shown.plain_folders(&files));
    }
    if lacks("requires") {
        let has_list = files.contains_key(Path::new("requirements.txt"));
        let uses_pytest = shown.needs_pytest || withheld.needs_pytest;
        let requires = [
            has_list.then_some("-r requirements.txt"),
            uses_pytest.then_some("pytest"),
        ];
        draft.list("requires", requires.into_iter().flatten());
    }
    // Another bug of the collection may have the same fix.
    let whole = [source, folder]
        .into_iter()
        .find(|it| !out.starts_with(it))
        .map(Path::to_owned);
    draft.list("hide", whole.map_or(answers, |it| vec![it]));
    if let Some(settings) = settings {
        draft.append(&read_text(&settings, yaml::MAX_BYTES)?);
    }
    mended.extend(hidden);
    (draft.faulty, draft.fixed) = (files, mended);
    Ok(draft)
}
