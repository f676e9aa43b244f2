//! Tests that judge a finished patch, and that no search is shown.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use regraft_core::Result;

use crate::fix::FixedVersion;
use crate::project::{AddedFile, Project, Tests};
use crate::selection::Selection;
use crate::testing::Testing;
use crate::yaml::Node;

/// The value of `held_out`.
#[derive(Clone, Debug)]
pub(crate) struct HeldOut {
    node: Node,
    pub testing: Testing,
    files: Option<Vec<Node>>,
}

/// The files of held-out tests.
#[derive(Default)]
pub(crate) struct HeldOutFiles {
    /// By their paths from the project's root.
    pub files: BTreeMap<PathBuf, AddedFile>,
    /// The files and folders, from the root, that are left out of the project.
    pub tops: BTreeSet<PathBuf>,
    /// Where they lie outside the project, as canonical paths.
    pub elsewhere: BTreeSet<PathBuf>,
    /// What those hold that are run where they lie.
    outside: Vec<AddedFile>,
}

/// Where the files may be.
pub(crate) struct Places<'a> {
    pub project: &'a Project,
    /// The source's own folder, of which the project's root may be a copy. It is canonical.
    pub source: &'a Path,
    pub fixed: Option<&'a FixedVersion<'a>>,
}

impl HeldOut {
    pub(crate) fn read(node: &Node) -> Result<Self> {
        let files = node.optional("files", |it| {
            it.each(|file| file.word().map(|_| file.clone()))
        });
        Ok(Self {
            testing: Testing::read_beside(node, &["files"])?,
            files: files?,
            node: node.clone(),
        })
    }

    pub(crate) fn find(&self, places: &Places) -> Result<HeldOutFiles> {
        let mut found = HeldOutFiles::default();
        let shown = named_paths(&places.project.tests, places.project);
        match &self.files {
            Some(files) => {
                for node in files {
                    if !node.locate(found.add(node.word()?, node.folder(), places))? {
                        return Err(node.error(format!(
                            "`{}` matches no file in the source, in the fixed version or beside \
                             this file",
                            node.word()?
                        )));
                    }
                }
            }
            None => self.find_by_arguments(&mut found, &shown, places)?,
        }
        let is_hidden = |path: &&str| {
            Selection::new(path).is_some_and(|it| found.tops.iter().any(|top| it.is_in(top)))
        };
        let mut targets = places.project.targets.iter().map(|it| it.path.as_str());
        if let Some(target) = targets.find(is_hidden) {
            return Err(self.node.error(format!(
                "{target} is both held out and a target; take it out of `files` or of `targets`"
            )));
        }
        match shown.iter().map(String::as_str).find(is_hidden) {
            Some(path) => Err(self.node.error(format!(
                "{path} is held out, but the subject's `tests` name it; give the held-out tests \
                 files of their own"
            ))),
            None => Ok(found),
        }
    }

    /// Adds all that decides what these tests find.
    pub(crate) fn digest(&self, found: &HeldOutFiles, digest: &mut blake3::Hasher) {
        let parser = self.testing.results.as_ref().map(|it| it.identity());
        let how = (
            &self.testing.tests,
            parser,
            Vec::from_iter(found.files.keys()),
        );
        digest.update(&serde_json::to_vec(&how).unwrap_or_default());
        for file in found.files.values().chain(&found.outside) {
            digest.update(blake3::hash(&file.bytes).as_bytes());
        }
    }

    /// Takes the arguments that name files, unless the search needs those too.
    fn find_by_arguments(
        &self,
        found: &mut HeldOutFiles,
        shown: &[String],
        places: &Places,
    ) -> Result<()> {
        let project = places.project;
        let is_shared = |name: &String| {
            let is_target = |it: Selection| {
                project
                    .targets
                    .iter()
                    .any(|file| it.holds(file.path.as_ref()))
            };
            let is_program = name.starts_with('/') && self.testing.tests.is_command();
            shown.contains(name)
                || project.build.contains(name)
                || is_program
                || Selection::new(name).is_some_and(is_target)
        };
        if let Some(file) = self.split_file(shown, project) {
            return Err(self.node.error(format!(
                "{file} has both held-out tests and tests that the subject's `tests` name, so a \
                 search would see them; give the held-out tests files of their own"
            )));
        }
        // One driver may serve both kinds of test.
        let mut any = matches!(self.testing.tests, Tests::Driver { .. });
        for name in named_paths(&self.testing.tests, project) {
            any |= !is_shared(&name)
                && self
                    .node
                    .locate(found.add(&name, self.node.folder(), places))?;
        }
        match any {
            true => Ok(()),
            false => Err(self.node.error(
                "these tests name no file that is theirs alone, so none could be hidden from the \
                 search; check their arguments, or list their files, as in `files: [tests/hidden]`",
            )),
        }
    }

    /// A module that the search needs, and from which these tests take others than it does.
    fn split_file(&self, shown: &[String], project: &Project) -> Option<String> {
        let tests = &self.testing.tests;
        if tests.is_command() {
            return None;
        }
        let theirs = operands(&project.tests);
        let mut own = operands(tests);
        own.retain(|it| !theirs.contains(it));
        let mut paths = paths_of(&own, tests, project).into_iter();
        paths
            .find(|it| it.ends_with(".py") && shown.contains(it) && project.root.join(it).is_file())
    }
}

impl HeldOutFiles {
    /// Adds what `name` stands for, and says whether that is anything. `beside` is the fault's folder.
    fn add(&mut self, name: &str, beside: &Path, places: &Places) -> Result<bool> {
        let Places { source, fixed, .. } = *places;
        let selection = Selection::new(name);
        if let Some(selection) = &selection {
            let mut files = selection.read_under(&places.project.root)?;
            if let Some(fixed) = fixed {
                files.extend(fixed.files(selection)?);
            }
            if !files.is_empty() {
                let folders = [Some(source), fixed.and_then(FixedVersion::folder)];
                self.take(
                    selection,
                    files,
                    &Vec::from_iter(folders.into_iter().flatten()),
                );
                return Ok(true);
            }
        }
        // A path from the fault's file may lead into the source too.
        let real = [source, beside]
            .iter()
            .find_map(|it| it.join(name).canonicalize().ok());
        if let Some(inner) = real.as_ref().and_then(|it| it.strip_prefix(source).ok()) {
            let selection = Selection::of_path(inner);
            self.take(&selection, selection.read_under(source)?, &[source]);
            return Ok(true);
        }
        match (selection, real) {
            (_, Some(real)) if source.starts_with(&real) => Ok(false),
            (Some(selection), _) => {
                let files = selection.read_under(&Path::new(".").join(beside))?;
                let any = !files.is_empty();
                self.take(&selection, files, &[beside]);
                Ok(any)
            }
            (None, Some(real)) => {
                let files = Selection::of_path(&real).read_under(&real)?;
                self.outside.extend(files.into_values());
                self.elsewhere.insert(real);
                Ok(true)
            }
            (None, None) => Ok(false),
        }
    }

    /// `folders` are those in which copies of the files may lie.
    fn take(
        &mut self,
        selection: &Selection,
        files: BTreeMap<PathBuf, AddedFile>,
        folders: &[&Path],
    ) {
        for top in BTreeSet::from_iter(files.keys().filter_map(|it| selection.top_of(it))) {
            let copies = folders.iter().map(|folder| folder.join(top).canonicalize());
            self.elsewhere.extend(copies.flatten());
            self.tops.insert(top.to_owned());
        }
        self.files.extend(files);
    }
}

/// The arguments of `tests` that are no options, and do not name what to leave out.
fn operands(tests: &Tests) -> Vec<&str> {
    const LEAVING_OUT: [&str; 3] = ["--ignore", "--ignore-glob", "--deselect"];
    let (Tests::Pytest(words)
    | Tests::Command(words)
    | Tests::Driver { command: words, .. }
    | Tests::Files { command: words, .. }
    | Tests::Unittest(words)
    | Tests::Django { args: words, .. }) = tests;
    let words = words.iter().map(String::as_str);
    let pairs = [""].into_iter().chain(words.clone()).zip(words);
    let kept = pairs.filter(|(before, word)| {
        !LEAVING_OUT.contains(before) && !word.starts_with('-') && !word.is_empty()
    });
    let mut kept = Vec::from_iter(kept.map(|(_, word)| word));
    if let Tests::Files {
        inputs, outputs, ..
    } = tests
    {
        kept.extend([&**inputs, outputs]);
    }
    kept
}

/// The paths that the arguments of `tests` would name, if they named any.
fn named_paths(tests: &Tests, project: &Project) -> Vec<String> {
    paths_of(&operands(tests), tests, project)
}

/// The same for some `words` of those arguments.
fn paths_of(words: &[&str], tests: &Tests, project: &Project) -> Vec<String> {
    let folder = match tests {
        Tests::Unittest(_) => Some(Path::new("")),
        Tests::Django { manage, .. } => Path::new(manage).parent(),
        _ => None,
    };
    let mut paths = Vec::new();
    for word in words {
        paths.extend(word.split("::").next().map(String::from));
        // As in `sh -c "./check cases/hidden"`.
        if tests.is_command() && word.contains(' ') {
            paths.extend(shlex::split(word).into_iter().flatten());
        }
        let roots = folder
            .iter()
            .flat_map(|&it| project.pythonpath.iter().map(PathBuf::as_path).chain([it]));
        for root in roots.filter(|_| !word.contains('/') && !word.starts_with('.')) {
            // A dotted name is a package, or a module and perhaps a class and method in it.
            let module = PathBuf::from_iter(word.split('.'));
            let files = module.ancestors().filter(|it| it.file_name().is_some());
            let files = files
                .map(|it| it.with_extension("py"))
                .chain([module.clone()]);
            paths.extend(files.map(|it| root.join(it).display().to_string()));
        }
    }
    let tidy = |path: String| {
        let tidied = path.trim_start_matches("./").trim_end_matches('/');
        (!tidied.is_empty()).then(|| tidied.to_owned())
    };
    paths.into_iter().filter_map(tidy).collect()
}
