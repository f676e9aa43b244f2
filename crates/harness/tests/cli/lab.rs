//! A working folder with its own cache and temporary folder, and a tiny subject to put in it.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const REGRAFT: &str = env!("CARGO_BIN_EXE_regraft");

pub(crate) const SHAPES: &str = "\
def area(width, height):
    size = width * height
    return size
";

pub(crate) const TESTS: &str = "\
import unittest
from shapes import area
class Test(unittest.TestCase):
    def test_square(self): self.assertEqual(area(2, 2), 4)
    def test_oblong(self): self.assertEqual(area(2, 3), 6)
";

pub(crate) const SUBJECT: &str = "\
source: {path: src}
targets: [shapes.py]
tests: {runner: unittest, args: [test_shapes]}
";

/// The keys of a matrix, unless a test gives others.
const MATRIX: [&str; 5] = [
    "faults: [tiny/easy.yaml]",
    "levels: [statement]",
    "seeds: 2",
    "budget: 12",
    "sample: 1",
];

pub(crate) type Row = BTreeMap<String, String>;

pub(crate) struct Lab(TempDir);

impl Lab {
    pub(crate) fn empty() -> Self {
        let lab = Self(TempDir::new().unwrap());
        for folder in ["tmp", "the work"] {
            fs_err::create_dir(lab.0.path().join(folder)).unwrap();
        }
        lab
    }

    /// With `tiny/easy.yaml`, which a deletion mends, and `tiny/hard.yaml`, which nothing does.
    pub(crate) fn new() -> Self {
        let lab = Self::empty();
        lab.write("tiny/subject.yaml", SUBJECT);
        lab.write("tiny/src/shapes.py", SHAPES);
        lab.write("tiny/src/test_shapes.py", TESTS);
        lab.fault("easy", "line: 2, insert_after: '    size = width + height'");
        lab.fault("hard", "line: 2, find: '*', replace: '+'");
        lab.matrix(&[]);
        lab
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("the work").join(name)
    }

    pub(crate) fn tmp(&self) -> PathBuf {
        self.0.path().join("tmp")
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs_err::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs_err::write(self.path(name), text).unwrap();
    }

    pub(crate) fn write_executable(&self, name: &str, text: &str) {
        self.write(name, text);
        fs_err::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs_err::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn fault(&self, name: &str, edit: &str) {
        let text = format!("subject: subject.yaml\nedits: [{{file: shapes.py, {edit}}}]\n");
        self.write(&format!("tiny/{name}.yaml"), &text);
    }

    /// Writes `m.yaml`, whose results go to `results/m`.
    pub(crate) fn matrix(&self, lines: &[&str]) {
        let keyed = MATRIX
            .iter()
            .chain(lines)
            .map(|line| (line.split(':').next(), *line));
        let lines = Vec::from_iter(BTreeMap::from_iter(keyed).into_values());
        self.write("m.yaml", &lines.join("\n"));
    }

    pub(crate) fn clear_cache(&self) {
        fs_err::remove_dir_all(self.0.path().join("cache")).unwrap();
    }

    pub(crate) fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("XDG_CACHE_HOME", self.0.path().join("cache"))
            .env("TMPDIR", self.tmp());
        command
    }

    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = self.program(REGRAFT);
        command.args(args.split(' '));
        command
    }

    /// The standard output and error of a command that must end with `code`.
    #[track_caller]
    pub(crate) fn exits(&self, args: &str, code: i32) -> (String, String) {
        texts(self.command(args).output().unwrap(), code)
    }

    #[track_caller]
    pub(crate) fn printed(&self, args: &str) -> String {
        self.exits(args, 0).0
    }

    #[track_caller]
    pub(crate) fn messages(&self, args: &str) -> String {
        self.exits(args, 0).1
    }

    #[track_caller]
    pub(crate) fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.printed(args)).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_refused(&self, args: &str, cause: &str) {
        let (printed, message) = self.exits(args, 2);
        assert_contains(&message, cause);
        assert_eq!(printed, "");
    }

    pub(crate) fn rows(&self, file: &str) -> Vec<Row> {
        let text = self.read(file);
        let reader = csv::Reader::from_reader(text.as_bytes());
        reader.into_deserialize().map(Result::unwrap).collect()
    }

    /// The named values of each row, joined by commas.
    pub(crate) fn columns(&self, file: &str, names: &str) -> Vec<String> {
        let pick = |row: &Row| Vec::from_iter(names.split(',').map(|name| &*row[name])).join(",");
        self.rows(file).iter().map(pick).collect()
    }

    /// A folder's `trials.csv`, without the one column that may differ between runs.
    pub(crate) fn trials(&self, dir: &str) -> Vec<Row> {
        let mut rows = self.rows(&format!("{dir}/trials.csv"));
        assert!(!rows.is_empty() && rows.iter_mut().all(|row| row.remove("wall_s").is_some()));
        rows
    }

    pub(crate) fn stored_trials(&self, dir: &str) -> Vec<Value> {
        let lines = self.stored(dir);
        Vec::from_iter(lines.iter().map(|it| serde_json::from_str(it).unwrap()))
    }

    /// The whole lines of a folder's store of trials.
    pub(crate) fn stored(&self, dir: &str) -> Vec<String> {
        let journal = fs_err::read_to_string(self.path(dir).join("store/trials.jsonl"));
        let journal = journal.unwrap_or_default();
        let lines = journal.split_inclusive('\n');
        (lines.filter(|it| it.ends_with('\n')).map(String::from)).collect()
    }
}

#[track_caller]
pub(crate) fn texts(output: Output, code: i32) -> (String, String) {
    let [printed, messages] =
        [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(output.status.code(), Some(code), "{messages}");
    (printed, messages)
}

#[track_caller]
pub(crate) fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

/// Every file under a folder, with its content.
pub(crate) fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in fs_err::read_dir(folder)
        .unwrap()
        .map(|it| it.unwrap().path())
    {
        match path.is_dir() {
            true => files.extend(snapshot(&path)),
            false => files.extend([(path.clone(), fs_err::read(path).unwrap())]),
        }
    }
    files
}

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
