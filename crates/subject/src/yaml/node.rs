//! A value in a YAML file, and the ways to read it.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use regraft_core::{Error, Result};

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

/// A value in a YAML file, which knows where it was written.
#[derive(Clone)]
pub struct Node {
    pub(super) file: Arc<Path>,
    /// That of its key, if it has one of its own. The whole document has none.
    pub(super) line: Option<usize>,
    /// The key that it stands under; an item of a list has the list's.
    pub(super) key: Arc<str>,
    pub(super) value: Value,
}

#[derive(Clone)]
pub(super) enum Value {
    Null,
    Scalar(Arc<str>),
    List(Arc<[Node]>),
    Map(Arc<[Node]>),
}

impl Node {
    /// A whole document that holds nothing.
    pub(super) fn empty(file: &Path) -> Self {
        Self {
            file: file.into(),
            line: None,
            key: "".into(),
            value: Value::Null,
        }
    }

    /// An empty value in the same file.
    pub(super) fn child(&self, key: Arc<str>, line: Option<usize>) -> Self {
        Self {
            file: Arc::clone(&self.file),
            line,
            key,
            value: Value::Null,
        }
    }

    /// Another scalar in its place.
    pub fn with_text(&self, text: &str) -> Self {
        Self {
            value: Value::Scalar(text.into()),
            ..self.clone()
        }
    }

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
        self.error_at(self.line, message)
    }

    pub(super) fn error_at(&self, line: Option<usize>, message: impl Display) -> Error {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        Error::Input(format!("{}{line}: {message}", self.file.display()))
    }

    /// Gives an error of the user's this value's file and line.
    pub(crate) fn locate<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| match error {
            Error::Input(message) => self.error(message),
            other => other,
        })
    }

    /// An error saying that this value is not what it must be, such as "a whole number".
    pub fn expected(&self, what: &str) -> Error {
        let found = match &self.value {
            Value::Null => "is empty".to_owned(),
            Value::Scalar(text) => format!("is `{}`", excerpt(text)),
            Value::List(_) => "is a list".to_owned(),
            Value::Map(_) => "holds `key: value` pairs".to_owned(),
        };
        let name = if self.key.is_empty() && self.line.is_none() {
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
        self.file.parent().unwrap_or(Path::new(""))
    }

    /// A path, relative to the file that names it. `~/` is the home folder.
    pub fn path(&self) -> Result<PathBuf> {
        let path = Path::new(self.word()?);
        Ok(match (path.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.folder().join(path),
        })
    }

    /// A [path](Self::path) as a glob, in which the file's own folder stands only for itself. That
    /// may have brackets in its name.
    pub fn glob(&self) -> Result<String> {
        let (path, folder) = (self.path()?, self.folder());
        let glob = match path.strip_prefix(folder) {
            Ok(rest) => Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(rest),
            Err(_) => path,
        };
        Ok(glob.to_string_lossy().into_owned())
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

    /// What `read` makes of each item of a list.
    pub(crate) fn each<T>(&self, read: impl Fn(&Node) -> Result<T>) -> Result<Vec<T>> {
        self.list()?.iter().map(read).collect()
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

    /// What `read` makes of the value under `key`, if there is one.
    pub(crate) fn optional<T>(
        &self,
        key: &str,
        read: impl Fn(&Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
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

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` in {}", self.key, self.file.display())
    }
}

/// Enough of the user's text to recognise it by, with no control characters.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 70;
    let visible = |c: char| if c.is_control() { ' ' } else { c };
    let mut shown: String = text.chars().take(SHOWN).map(visible).collect();
    if text.chars().nth(SHOWN).is_some() {
        shown.push('…');
    }
    shown
}
