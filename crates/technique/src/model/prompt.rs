//! What a model is told.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use regraft_core::file::read_text;
use regraft_core::patch::Variant;
use regraft_core::source::Program;
use regraft_core::{Error, Result};
use regraft_search::Task;
use regraft_subject::yaml::Node;

use super::excerpt::Excerpt;

const FIELDS: [&str; 7] = [
    "file",
    "language",
    "function",
    "line",
    "test_name",
    "test",
    "error",
];
static FIELD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{(\w+)\}").expect("it is valid"));

#[derive(Debug)]
pub(super) struct Template {
    pub text: String,
}

impl Template {
    /// The file that `node` names, or else the built-in one.
    pub(super) fn read(node: Option<&Node>) -> Result<Self> {
        let Some(node) = node else {
            let text = include_str!("prompt.txt").to_owned();
            return Ok(Self { text });
        };
        let path = node.path().ok().filter(|it| it.is_file());
        let path =
            path.ok_or_else(|| node.expected("the path of a file that holds the template"))?;
        let text = read_text(&path, 1 << 20)?.replace("\r\n", "\n");
        for (number, line) in (1..).zip(text.lines()) {
            if let Some(stray) = FIELD
                .captures_iter(line)
                .find(|it| !FIELDS.contains(&&it[1]))
            {
                let fields = FIELDS.map(|it| format!("{{{it}}}")).join(", ");
                let why = format!("{} is no field; use {fields}", &stray[0]);
                return Err(Error::at_line(&path, number, why));
            }
        }
        Ok(Self { text })
    }

    pub(super) fn fill(&self, excerpt: &Excerpt, failure: &Failure, program: &Program) -> String {
        let file = &program.files()[excerpt.file];
        let extension = Path::new(&file.path).extension().unwrap_or_default();
        let filled = FIELD.replace_all(&self.text, |field: &Captures| match &field[1] {
            "file" => file.path.clone(),
            "language" => extension.display().to_string(),
            "function" => excerpt.text.clone(),
            "line" => excerpt.line.clone(),
            "test_name" => failure.id.clone(),
            "test" => failure.source.clone(),
            _ => failure.error.clone(),
        });
        filled.into_owned()
    }
}

/// The first test that fails.
#[derive(Clone, Default)]
pub(super) struct Failure {
    id: String,
    /// Empty unless its id leads to a function.
    source: String,
    error: String,
}

impl Failure {
    /// The tests are run, since a stored baseline keeps only a hash of each error.
    pub(super) fn of(task: &Task) -> Result<Self> {
        let id = task
            .baseline()
            .failing()
            .into_iter()
            .next()
            .unwrap_or_default();
        let outcome = task.engine()?.run(&Variant::default())?;
        let result = outcome.failures().find(|it| it.id == id);
        Ok(Self {
            error: result.map_or(&outcome.message, |it| &it.error).clone(),
            source: source_of(&id, task).unwrap_or_default(),
            id,
        })
    }

    pub(super) fn without_error(&self) -> Self {
        Self {
            error: String::new(),
            ..self.clone()
        }
    }
}

/// Of `tests/test_a.py::Shop::test_sum[1]`, or `tests.test_a.Shop.test_sum`.
fn source_of(id: &str, task: &Task) -> Option<String> {
    let (project, id) = (task.project(), id.split(['[', ' ']).next()?);
    let (path, name) = match id.split_once("::") {
        Some((path, name)) => (path.to_owned(), name.replace("::", ".")),
        None => {
            let files = project.files();
            id.rmatch_indices('.').find_map(|(dot, _)| {
                let module = id[..dot].replace('.', "/") + ".py";
                let file = files.iter().find(|it| it.ends_with(&module))?;
                Some((file.to_str()?.to_owned(), id[dot + 1..].to_owned()))
            })?
        }
    };
    let file = project.file(&path)?;
    let structure = file.structure()?;
    let statements = structure.statements().iter().enumerate();
    let mut definitions = statements.filter(|(_, it)| it.kind.is_definition());
    let (_, test) = definitions.find(|(number, _)| structure.qualified_name(*number) == name)?;
    Some(super::excerpt::lines_of(&file.bytes, &test.lines))
}
