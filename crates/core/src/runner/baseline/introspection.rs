//! Code that looks at frames, line numbers or lifetimes, which some shortcuts do not preserve.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::coverage::{LineSet, Location};
use crate::runner::workbench::Workbench;
use crate::source::identifiers;
use crate::source::lines::Lines;

const LOCALS: &[&str] = &["f_locals", "getargvalues", "capture_locals"];
const LIFETIMES: &[&str] = &["weakref", "gc", "__del__", "getrefcount", "__closure__"];
const LINE_NUMBERS: &[&str] = &[
    "f_lineno",
    "tb_lineno",
    "co_firstlineno",
    "getframeinfo",
    "extract_stack",
    "extract_tb",
];
/// The runner reads variables only to show them.
const RUNNER: [&str; 3] = ["_pytest", "pluggy", "exceptiongroup"];

/// What a project's code may notice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Introspection {
    /// A variable that its function binds and never reads.
    pub locals: bool,
    /// Which variables a closure holds.
    pub closures: bool,
}

impl Introspection {
    /// `modules` are the files that loading the tests imports.
    pub(super) fn of(sources: &Sources, modules: &[PathBuf]) -> Self {
        let has_folder = |path: &Path, names: &[&str]| {
            (path.iter()).any(|folder| names.iter().any(|name| folder == *name))
        };
        let installed = modules.iter().filter(|path| {
            path.extension().is_some_and(|it| it == "py")
                && has_folder(path, &["site-packages", "dist-packages"])
                && !has_folder(path, &RUNNER)
        });
        let mut installed = installed.flat_map(fs_err::read);
        let in_project = |words| sources.texts.iter().any(|text| mentions(text, words));
        let locals = in_project(LOCALS) || installed.any(|text| mentions(&text, LOCALS));
        Self {
            locals,
            closures: locals || in_project(LIFETIMES),
        }
    }
}

/// The project's Python files.
pub(super) struct Sources {
    texts: Vec<Vec<u8>>,
    /// The lines of the targets that read a line's number.
    line_readers: LineSet,
    /// The names of the other modules that do.
    reading_modules: Vec<String>,
}

impl Sources {
    pub(super) fn read(bench: &Workbench) -> Self {
        let targets = bench.targets().iter();
        let mut texts = Vec::from_iter(targets.map(|it| it.bytes.clone()));
        let reads = |text: &[u8]| mentions(text, LINE_NUMBERS);
        let mut line_readers = LineSet::default();
        for (file, text) in texts.iter().enumerate() {
            for (line, span) in (1..).zip(Lines::new(text).spans()) {
                if reads(&text[span.clone()]) {
                    line_readers.insert(Location { file, line });
                }
            }
        }
        let mut reading_modules = Vec::new();
        for path in bench.template.files() {
            if path.extension().is_some_and(|it| it == "py")
                && !(bench.targets().iter()).any(|it| Path::new(&it.path) == path)
                && let Ok(text) = fs_err::read(bench.project.root.join(&path))
            {
                let name = path.file_stem().filter(|_| reads(&text));
                reading_modules.extend(name.map(|it| it.to_string_lossy().into_owned()));
                texts.push(text);
            }
        }
        Self {
            texts,
            line_readers,
            reading_modules,
        }
    }

    /// Whether a test's own module reads the number of a line, or any of the `lines` that it runs.
    pub(super) fn reads_line_numbers(&self, id: &str, lines: &LineSet) -> bool {
        let is_reader = |part: &str| self.reading_modules.iter().any(|name| name == part);
        self.line_readers.intersects(lines) || id.split(['/', '.']).any(is_reader)
    }
}

fn mentions(text: &[u8], words: &[&str]) -> bool {
    identifiers(text).any(|(name, _)| words.iter().any(|word| word.as_bytes() == name))
}
