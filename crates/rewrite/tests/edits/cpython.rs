//! Statement edits give the tree that CPython's `ast` gets from the same edits.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use regraft_core::patch::{Edit, Patch, Side};
use regraft_core::source::SourceFile;
use regraft_core::source::{Level, PointId, PointOptions, Program, tree_identity};
use serde_json::{Value, json};

use crate::samples::{awkward_files, content, file, program, random_patch, rng};

pub(crate) struct Oracle {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Oracle {
    pub(crate) fn start(python: &str) -> Self {
        let mut process = Command::new(python)
            .args(["-c", include_str!("oracle.py")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        Self { process, answers }
    }

    /// The disagreements, or `None` if the interpreter cannot parse the original.
    fn check(
        &mut self,
        program: &Program,
        options: PointOptions,
        patches: &[Patch],
    ) -> Option<Vec<String>> {
        let original = &program.files()[0];
        let identity = tree_identity(original);
        let cases = patches.iter().map(|patch| {
            let variant = file(&original.path, content(program, patch).remove(0));
            json!({
                "patch": patch.to_text(program),
                "edits": Vec::from_iter(patch.edits().iter().map(describe)),
                "variant": hex::encode(&variant.bytes),
                "same_identity": tree_identity(&variant) == identity,
            })
        });
        let request = json!({
            "original": hex::encode(&original.bytes),
            "except_bodies": options.except_bodies,
            "first_lines": Vec::from_iter(program.points().iter().map(|it| it.first_line)),
            "cases": Vec::from_iter(cases),
        });
        let requests = self.process.stdin.as_mut().unwrap();
        requests
            .write_all(format!("{request}\n").as_bytes())
            .unwrap();
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        serde_json::from_str(&answer).unwrap()
    }

    pub(crate) fn assert_agrees(
        &mut self,
        program: &Program,
        options: PointOptions,
        patches: &[Patch],
    ) {
        let found = self.check(program, options, patches);
        assert_eq!(found, Some(Vec::new()), "{}", program.files()[0].path);
    }

    pub(crate) fn parses(&mut self, original: &SourceFile) -> bool {
        let lines = program([original.clone()], Level::Line);
        self.check(&lines, PointOptions::default(), &[]).is_some()
    }
}

impl Drop for Oracle {
    fn drop(&mut self) {
        // Waiting closes its input first, which ends it.
        self.process.wait().ok();
    }
}

fn describe(edit: &Edit) -> Value {
    let kind = match edit {
        Edit::Delete { .. } => "delete",
        Edit::Replace { .. } => "replace",
        Edit::Insert { side, .. } if *side == Side::Before => "before",
        _ => "after",
    };
    let ingredient = edit.ingredient().map(PointId::index);
    json!([kind, edit.target().index(), ingredient])
}

#[test]
fn edits_of_awkward_layouts_give_cpythons_tree() {
    let (mut oracle, mut rng) = (Oracle::start("python3"), rng());
    let mut files = awkward_files();
    // Only the newer interpreters know `match` and `except*`.
    files
        .extend(Some(file("modern.py", include_str!("modern.txt"))).filter(|it| oracle.parses(it)));
    for file in files {
        for except_bodies in [true, false] {
            let options = PointOptions::default().with_except_bodies(except_bodies);
            let program = Program::new(vec![file.clone()], Level::Statement, options).unwrap();
            let patches = (0..60).map(|case| random_patch(&mut rng, &program, 1 + case % 6));
            oracle.assert_agrees(&program, options, &Vec::from_iter(patches));
        }
    }
}

#[test]
fn every_statement_can_be_replaced_by_itself_and_by_a_compound_one() {
    let program = program([awkward_files().remove(0)], Level::Statement);
    let points = (0..program.points().len()).map(PointId::new);
    let mut compounds = points.clone();
    let chain = compounds.find(|&it| program.text(it).starts_with(b"elif"));
    let patches = points.flat_map(|target| {
        [target, chain.unwrap()]
            .map(|ingredient| Patch::from_iter([Edit::Replace { target, ingredient }]))
    });
    let patches = Vec::from_iter(patches);
    Oracle::start("python3").assert_agrees(&program, PointOptions::default(), &patches);
}

#[test]
#[ignore = "takes minutes; set REGRAFT_TEST_PYTHON to choose the interpreter"]
fn edits_of_a_whole_standard_library_give_cpythons_tree() {
    let python = std::env::var("REGRAFT_TEST_PYTHON").unwrap_or("python3".to_owned());
    let locate = "import sysconfig; print(sysconfig.get_path('stdlib'), end='')";
    let library = Command::new(&python).args(["-c", locate]).output().unwrap();
    let entries = walkdir::WalkDir::new(String::from_utf8(library.stdout).unwrap())
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.file_name() != "site-packages");
    let paths = entries.map(|entry| entry.unwrap().into_path());

    let (mut oracle, mut rng) = (Oracle::start(&python), rng());
    let options = PointOptions::default();
    let (mut files, mut points, mut patched, mut invalid) = (0, 0, 0, 0);
    let mut disagreements = Vec::new();
    for path in paths.filter(|path| path.extension() == Some("py".as_ref())) {
        let original = file(path.to_str().unwrap(), std::fs::read(&path).unwrap());
        let program = match Program::new(vec![original.clone()], Level::Statement, options) {
            Ok(program) => program,
            Err(error) => {
                match oracle.parses(&original) {
                    true => disagreements.push(error.to_string()),
                    false => invalid += 1,
                }
                continue;
            }
        };
        let sizes = [1, 3, 8]
            .into_iter()
            .filter(|_| !program.points().is_empty());
        let patches = Vec::from_iter(sizes.map(|size| random_patch(&mut rng, &program, size)));
        let Some(found) = oracle.check(&program, options, &patches) else {
            invalid += 1;
            continue;
        };
        disagreements.extend(found.iter().map(|it| format!("{}: {it}", original.path)));
        files += 1;
        points += program.points().len();
        patched += patches.len();
    }
    println!("{files} files, {points} statements, {patched} patches; {invalid} invalid files");
    assert!(files > 0);
    assert!(disagreements.is_empty(), "{disagreements:#?}");
}
