//! BugsInPy: for each bug two commits, the tests that show it, and a record of an environment.
//!
//! Its own scripts install one requirement at a time and ignore every failure, so its lists hold
//! things that no machine can install. Those are left out here.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use regraft_core::file::read_at_most;
use regraft_core::text::lossy_text;
use regraft_core::{Error, Result};

use super::Bug;
use super::draft::{Draft, text};
use crate::requires::{NO_DEPENDENCIES, requirement_lines};
use crate::test_files::{is_test_file, may_be_test_file};

const MAX_BYTES: u64 = 16 << 20;
/// Windows' own, an artefact of Debian's `pip freeze`, and a part of the standard library.
const UNINSTALLABLE: [&str; 5] = [
    "pywin32",
    "pypiwin32",
    "pydivert",
    "pkg-resources",
    "unittest",
];

#[derive(Default)]
pub struct Options {
    /// Clones of the projects, by project.
    pub clones: BTreeMap<String, PathBuf>,
    /// A folder of further clones, each named as its project or its repository.
    pub clones_folder: Option<PathBuf>,
    /// Only the files that the fix changes are targets, and not their whole package.
    pub only_fixed_files: bool,
}

/// The bugs of a checkout of the collection, in its own order.
pub fn read(source: &Path, options: &Options) -> Result<Vec<Bug>> {
    let projects = source.join("projects");
    if !projects.is_dir() {
        return Err(Error::Input(format!(
            "{} has no folder `projects`; name the top of a checkout of BugsInPy",
            source.display()
        )));
    }
    let mut bugs = Vec::new();
    for project in folders_in(&projects)? {
        let folder = fs_err::canonicalize(projects.join(&project))?;
        let mut names = folders_in(&folder.join("bugs")).unwrap_or_default();
        names.sort_by_key(|name| name.parse::<u64>().ok());
        bugs.extend(names.into_iter().map(|name| Bug {
            draft: draft(&project, &folder, &folder.join("bugs").join(&name), options),
            project: project.clone(),
            name,
        }));
    }
    let is_known = |name: &&String| bugs.iter().any(|it| it.project.eq_ignore_ascii_case(name));
    match options.clones.keys().find(|name| !is_known(name)) {
        Some(name) => Err(Error::Input(format!(
            "a clone is given for `{name}`, but {} has no such project",
            projects.display()
        ))),
        None => Ok(bugs),
    }
}

fn folders_in(folder: &Path) -> Result<Vec<String>> {
    let entries = fs_err::read_dir(folder)?
        .flatten()
        .filter(|it| it.path().is_dir());
    let names = entries.map(|it| it.file_name().to_string_lossy().into_owned());
    Ok(Vec::from_iter(BTreeSet::from_iter(
        names.filter(|it| !it.starts_with('.')),
    )))
}

fn draft(project: &str, folder: &Path, bug: &Path, options: &Options) -> Result<Draft> {
    let info = Info::read(bug.join("bug.info"))?;
    let repository = repository(project, folder, options)?;
    let test_files = info.get("test_file")?.split(';').map(str::trim);
    let test_files = Vec::from_iter(test_files.filter(|it| !it.is_empty()));
    let tests = TestScript::read(&bug.join("run_test.sh"), &test_files)?;
    let (supports, fixed): (BTreeSet<_>, BTreeSet<_>) =
        (changed_files(&bug.join("bug_patch.txt"))?)
            .into_iter()
            .partition(|it| is_test_file(it) || may_be_test_file(it));
    if fixed.is_empty() {
        return Err(Error::Input(format!(
            "{} edits no Python file but tests",
            bug.join("bug_patch.txt").display()
        )));
    }
    // Naming the fixed files would tell every technique where the bug is.
    let packages = BTreeSet::from_iter(fixed.iter().filter_map(|it| it.iter().next()));
    let version = Vec::from_iter(info.get("python_version")?.split('.').take(2)).join(".");

    let mut draft = Draft::default();
    let [faulty, mended] =
        ["buggy_commit_id", "fixed_commit_id"].map(|key| info.get(key).map(text));
    draft.key(
        "source",
        format!("{{git: {}, rev: {}}}", text(repository), faulty?),
    );
    draft.key("fix", format!("{{rev: {}}}", mended?));
    match options.only_fixed_files {
        true => draft.list("targets", &fixed),
        false => draft.list("targets", packages),
    }
    draft.tests("tests", tests.runner, &tests.modules);
    draft.list(
        "overlay",
        &supports | &test_files.iter().map(PathBuf::from).collect(),
    );
    draft.key("python", text(format!("python{version}")));
    // Its entries begin with the project's folder. One under `build` holds an installed copy.
    let roots = info.get("pythonpath").unwrap_or_default().split(';');
    let roots = roots.filter_map(|it| Some(it.split_once('/')?.1));
    draft.list(
        "pythonpath",
        roots.filter(|it| !it.is_empty() && !it.starts_with("build")),
    );
    draft.list("hide", [folder]);
    let (requires, setup) = environment(project, bug, tests.runner)?;
    if !setup.is_empty() {
        draft.list("setup", ["sh", "-c", &setup.join(" && ")]);
    }
    draft.list("requires", requires);
    draft.named_tests = tests.names;
    Ok(draft)
}

fn repository(project: &str, folder: &Path, options: &Options) -> Result<PathBuf> {
    let mut named = options.clones.iter();
    if let Some((_, clone)) = named.find(|(name, _)| name.eq_ignore_ascii_case(project)) {
        return Ok(fs_err::canonicalize(clone)?);
    }
    let info = Info::read(folder.join("project.info"))?;
    let url = info.get("github_url")?.trim_end_matches('/');
    let Some(clones) = &options.clones_folder else {
        return Ok(url.into());
    };
    let names = [project, url.rsplit('/').next().unwrap_or(url)];
    let is_its = |name: &String| {
        let name = name.trim_end_matches(".git");
        names
            .iter()
            .any(|it| it.trim_end_matches(".git").eq_ignore_ascii_case(name))
    };
    let clone = folders_in(clones)?.into_iter().find(is_its);
    let clone =
        clone.ok_or_else(|| Error::Input(format!("{} has no clone of {url}", clones.display())))?;
    Ok(fs_err::canonicalize(clones.join(clone))?)
}

fn text_of(path: &Path) -> Result<String> {
    let text = lossy_text(&read_at_most(path, MAX_BYTES)?).into_owned();
    Ok(text.trim_start_matches('\u{feff}').replace('\r', "\n"))
}

/// A file of `key="value"` lines.
struct Info {
    path: PathBuf,
    values: BTreeMap<String, String>,
}

impl Info {
    fn read(path: PathBuf) -> Result<Self> {
        let pair = |line: &str| {
            let (key, value) = line.split_once('=')?;
            let value = value.trim().trim_matches(['"', '\'']).trim();
            Some((key.trim().to_lowercase(), value.to_owned()))
        };
        let values = text_of(&path)?.lines().filter_map(pair).collect();
        Ok(Self { path, values })
    }

    fn get(&self, key: &str) -> Result<&str> {
        let value = self.values.get(key).filter(|it| !it.is_empty());
        let absent = || Error::Input(format!("{} has no `{key}`", self.path.display()));
        value.map(String::as_str).ok_or_else(absent)
    }
}

/// The Python files that a patch edits, and that are there before and after it.
fn changed_files(patch: &Path) -> Result<BTreeSet<PathBuf>> {
    let patch = text_of(patch)?;
    let named = |start: &str| {
        let names = patch.lines().filter_map(|line| line.strip_prefix(start));
        let names = names.map(str::trim).filter(|name| name.ends_with(".py"));
        BTreeSet::from_iter(names.map(PathBuf::from))
    };
    let (old, mut new) = (named("--- a/"), named("+++ b/"));
    new.retain(|it| old.contains(it) || is_test_file(it) || may_be_test_file(it));
    Ok(new)
}

/// The commands of a script, each as its words.
fn commands(script: &Path) -> Result<Vec<Vec<String>>> {
    let text = text_of(script)?;
    let lines = text.lines().filter(|it| !it.trim_start().starts_with('#'));
    let commands = lines.flat_map(|it| it.split(';')).map(|command| {
        let unclosed = || {
            Error::Input(format!(
                "{} has a quote that is never closed",
                script.display()
            ))
        };
        shlex::split(command).ok_or_else(unclosed)
    });
    let commands = commands.collect::<Result<Vec<_>>>()?;
    Ok(Vec::from_iter(
        commands.into_iter().filter(|it| !it.is_empty()),
    ))
}

/// What `run_test.sh` runs.
struct TestScript {
    runner: &'static str,
    names: Vec<String>,
    /// Those that hold the named tests. Their other tests keep a patch from breaking things.
    modules: BTreeSet<String>,
}

impl TestScript {
    fn read(script: &Path, test_files: &[&str]) -> Result<Self> {
        const RUNNERS: [&str; 4] = ["unittest", "pytest", "py.test", "tox"];
        let (mut runner, mut names) = ("pytest", Vec::new());
        for words in commands(script)? {
            let Some(at) = words.iter().position(|it| RUNNERS.contains(&it.as_str())) else {
                return Err(Error::Input(format!(
                    "{} runs `{}`, which is neither pytest nor unittest",
                    script.display(),
                    words.join(" ")
                )));
            };
            if words[at] == "unittest" {
                runner = "unittest";
            }
            names.extend(
                words
                    .into_iter()
                    .skip(at + 1)
                    .filter(|it| !it.starts_with('-')),
            );
        }
        if names.is_empty() {
            return Err(Error::Input(format!("{} names no test", script.display())));
        }
        let module = |name: &String| {
            let dotted = test_files
                .iter()
                .map(|it| it.trim_end_matches(".py").replace('/', "."));
            let mut holders = dotted.filter(|it| name.starts_with(&format!("{it}.")));
            let file = || name.split("::").next().unwrap_or(name).to_owned();
            holders
                .next()
                .filter(|_| runner == "unittest")
                .unwrap_or_else(file)
        };
        let modules = names.iter().map(module).collect();
        Ok(Self {
            runner,
            names,
            modules,
        })
    }
}

/// A requirement's package, spelt as an index does.
fn package(requirement: &str) -> String {
    let name = requirement.rsplit("#egg=").next().unwrap_or(requirement);
    let name = name
        .split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c))
        .next();
    name.unwrap_or_default()
        .to_lowercase()
        .replace(['_', '.'], "-")
}

/// The items of `requires`, and the commands of `setup`.
///
/// The tests import the project from its source, so nothing installs a copy of it.
fn environment(project: &str, bug: &Path, runner: &str) -> Result<(Vec<String>, Vec<String>)> {
    let [list, script] =
        ["requirements.txt", "setup.sh"].map(|name| Some(bug.join(name)).filter(|it| it.exists()));
    let is_wanted = |line: &String| {
        let name = package(line);
        name != package(project) && !UNINSTALLABLE.contains(&name.as_str())
    };
    let mut requires = list.map_or(Ok(Vec::new()), |it| requirement_lines(&it))?;
    requires.retain(is_wanted);
    // `pip freeze` wrote such a list once all was installed. Its pins may conflict, and yet work.
    let mut is_frozen = !requires.is_empty() && requires.iter().all(|it| it.contains("=="));
    let mut setup = Vec::new();
    for words in script.map_or(Ok(Vec::new()), |it| commands(&it))? {
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let is_package = |word: &&str| word.starts_with(|c: char| c.is_ascii_alphanumeric());
        match &words[..] {
            ["pip" | "pip3", "install", "-r", _] if is_frozen => {}
            ["pip" | "pip3", "install", packages @ ..] if packages.iter().all(is_package) => {
                let packages = packages.iter().map(|it| (*it).to_owned());
                requires.extend(packages.filter(|it| !is_frozen && is_wanted(it)));
            }
            // That also brought the project's dependencies, which only a frozen list is sure to have.
            [_, "setup.py", "install"] if !is_frozen => setup.push("pip install -e .".into()),
            [_, "setup.py", "install" | "build"] => {}
            _ => setup.extend(shlex::try_join(words)),
        }
    }
    if runner == "pytest" && !requires.iter().any(|it| package(it) == "pytest") {
        requires.push("pytest".into());
        is_frozen = false;
    }
    if is_frozen {
        requires.insert(0, NO_DEPENDENCIES.into());
    }
    Ok((requires, setup))
}
