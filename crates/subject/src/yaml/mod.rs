//! The strict YAML reader behind matrices, subjects and faults.
//!
//! Every scalar is kept as it was typed, so `3.10` and `0012e4` are never rounded into numbers,
//! and every [`Node`] can name its file and line in an error.

mod locate;
mod parse;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use regraft_core::file::read_at_most;
use regraft_core::{Error, Result};

const MAX_BYTES: u64 = 1 << 20;

/// Reads a file that holds one YAML document.
pub fn read(path: &Path) -> Result<Node> {
    parse_text(path, read_text(path)?)
}

/// Reads `text` as if the file at `path` held it.
pub fn parse_text(path: &Path, text: String) -> Result<Node> {
    let path = path.to_owned();
    parse::document(Arc::new(Document { path, text }))
}

/// The text of a configuration file, without any byte-order mark.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let text = String::from_utf8(read_at_most(path, MAX_BYTES)?).map_err(|_| {
        let path = path.display();
        Error::Input(format!("{path}: is not UTF-8 text; save it as UTF-8"))
    })?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// The entry of `known` that `word` most likely misspells.
pub(crate) fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let word = word.to_lowercase();
    known
        .iter()
        .map(|name| (strsim::jaro_winkler(&word, &name.to_lowercase()), *name))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

struct Document {
    path: PathBuf,
    text: String,
}

/// A value in a YAML file, which knows where it was written.
#[derive(Clone)]
pub struct Node {
    document: Arc<Document>,
    /// The index of the child to take at each level, from the top of the document.
    route: Vec<usize>,
    /// The key that it stands under; an item of a list has the list's.
    key: Arc<str>,
    value: Value,
}

#[derive(Clone)]
enum Value {
    Null,
    Scalar(Arc<str>),
    List(Arc<[Node]>),
    Map(Arc<[Node]>),
}

impl Node {
    /// The key that this value stands under.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Whether it holds keys and values.
    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// An error that begins with this value's file and line.
    pub fn error(&self, message: impl Display) -> Error {
        let line = locate::line(&self.document.text, &self.route);
        self.document.error(line, message)
    }

    /// An error saying that this value is not what it must be, such as "a whole number".
    pub fn expected(&self, what: &str) -> Error {
        let found = match &self.value {
            Value::Null => "is empty".to_owned(),
            Value::Scalar(text) => format!("is `{}`", excerpt(text)),
            Value::List(_) => "is a list".to_owned(),
            Value::Map(_) => "holds `key: value` pairs".to_owned(),
        };
        let name = if self.route.is_empty() {
            "the file".to_owned()
        } else {
            format!("`{}`", self.key)
        };
        self.error(format!("{name} {found}, but must be {what}"))
    }

    /// A scalar, as it was typed.
    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Scalar(text) if text.contains('\0') => Err(self.expected("free of NUL bytes")),
            Value::Scalar(text) => Ok(text),
            _ => Err(self.expected("text; put it in quotes if that is what it is")),
        }
    }

    /// A scalar without the spaces around it, which must not be blank.
    pub fn word(&self) -> Result<&str> {
        Some(self.text()?.trim())
            .filter(|word| !word.is_empty())
            .ok_or_else(|| self.error(format!("`{}` is blank; give it a value", self.key)))
    }

    /// A scalar parsed without regard to letter case. `what` describes the values that parse.
    pub fn parse<T: FromStr>(&self, what: &str) -> Result<T> {
        self.parse_if(what, |_| true)
    }

    /// Like [`parse`](Self::parse), for values that must also pass a check.
    pub fn parse_if<T: FromStr>(&self, what: &str, check: impl Fn(&T) -> bool) -> Result<T> {
        self.text()
            .ok()
            .and_then(|text| text.trim().to_lowercase().parse().ok())
            .filter(check)
            .ok_or_else(|| self.expected(what))
    }

    /// A boolean, in any of the spellings that YAML has had.
    pub fn flag(&self) -> Result<bool> {
        const WHAT: &str = "true or false";
        match self.parse::<String>(WHAT)?.as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err(self.expected(WHAT)),
        }
    }

    /// The folder of the file, which its relative paths start from.
    pub fn folder(&self) -> &Path {
        self.document.path.parent().unwrap_or(Path::new(""))
    }

    /// A path, relative to the file that names it. `~/` is the home folder.
    pub fn path(&self) -> Result<PathBuf> {
        let path = Path::new(self.word()?);
        Ok(match (path.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.folder().join(path),
        })
    }

    /// A program: a bare name is left to be found on `PATH`, and a path is made absolute.
    pub fn program(&self) -> Result<String> {
        let name = self.word()?;
        if !name.contains('/') {
            return Ok(name.to_owned());
        }
        Ok(std::path::absolute(self.path()?)?.display().to_string())
    }

    /// Whether it is written as a list.
    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    /// The items of a list. A lone scalar counts as a list of one.
    pub fn list(&self) -> Result<&[Node]> {
        match &self.value {
            Value::List(items) => Ok(items),
            Value::Scalar(_) => Ok(std::slice::from_ref(self)),
            _ => Err(self.expected("a list, with its items in [ ] or each after a dash")),
        }
    }

    /// The items of a list that must have some.
    pub fn filled_list(&self) -> Result<&[Node]> {
        match self.list()? {
            [] => Err(self.error(format!("`{}` is an empty list; give it an item", self.key))),
            items => Ok(items),
        }
    }

    /// The values of a map in the file's order; each knows its [`key`](Self::key).
    pub fn entries(&self) -> Result<&[Node]> {
        match &self.value {
            Value::Map(entries) => Ok(entries),
            _ => Err(self.expected("a set of `key: value` pairs, with a space after each colon")),
        }
    }

    /// Refuses anything but a map whose keys are all among `known`.
    pub fn check_keys(&self, known: &[&str]) -> Result<()> {
        let entries = self.entries()?;
        let Some(stranger) = entries.iter().find(|entry| !known.contains(&entry.key())) else {
            return Ok(());
        };
        let remedy = match nearest(stranger.key(), known) {
            Some(key) => format!("did you mean `{key}`?"),
            None => format!("the keys here are {}", known.join(", ")),
        };
        Err(stranger.error(format!(
            "unknown key `{}`; {remedy}",
            excerpt(stranger.key())
        )))
    }

    /// The value under `key`, if this is a map that has it.
    pub fn get(&self, key: &str) -> Option<&Node> {
        match &self.value {
            Value::Map(entries) => entries.iter().find(|entry| entry.key() == key),
            _ => None,
        }
    }

    /// The value under `key`, or an error that offers `example` as its value.
    pub fn require(&self, key: &str, example: &str) -> Result<&Node> {
        self.get(key).ok_or_else(|| {
            self.error(format!(
                "`{key}` is missing; add it, as in `{key}: {example}`"
            ))
        })
    }
}

impl Document {
    fn error(&self, line: Option<usize>, message: impl Display) -> Error {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        Error::Input(format!("{}{line}: {message}", self.path.display()))
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` in {}", self.key, self.document.path.display())
    }
}

/// Enough of the user's text to recognise it by, with no control characters.
fn excerpt(text: &str) -> String {
    const SHOWN: usize = 70;
    let visible = |c: char| if c.is_control() { ' ' } else { c };
    let mut shown: String = text.chars().take(SHOWN).map(visible).collect();
    if text.chars().nth(SHOWN).is_some() {
        shown.push('…');
    }
    shown
}
