//! The keys that several kinds of row share.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use regraft_core::{Error, Result};
use regraft_subject::yaml::Node;
use serde_json::{Map, Value};

/// What a user's program gets beyond a candidate's leave.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Grants {
    pub network: bool,
    /// The names of the user's variables that it is given.
    pub variables: Vec<String>,
}

impl Grants {
    pub(crate) fn read(row: &Node) -> Result<Self> {
        let names = row.get("env").map(Node::list).transpose()?;
        let names = names.unwrap_or_default().iter().map(variable_name);
        Ok(Self {
            network: row.get("network").map_or(Ok(false), Node::flag)?,
            variables: names.collect::<Result<_>>()?,
        })
    }

    pub(crate) fn give(&self, command: &mut Command) -> Result<()> {
        for name in &self.variables {
            command.env(name, variable(name)?);
        }
        Ok(())
    }

    /// What the program said, without the values that it was given.
    pub(crate) fn redact(&self, said: &[u8]) -> String {
        redact(&String::from_utf8_lossy(said), &self.variables)
    }
}

/// The value is never quoted, since it may be a key that was written in place of its name.
pub(crate) fn variable_name(node: &Node) -> Result<String> {
    let name = node.word()?;
    match name
        .chars()
        .all(|it| it.is_ascii_alphanumeric() || it == '_')
    {
        true => Ok(name.to_owned()),
        false => Err(node.error(format!(
            "`{}` takes the name of a variable, such as API_KEY, and not its value",
            node.key()
        ))),
    }
}

pub(crate) fn variable(name: &str) -> Result<OsString> {
    // Anything else may be a key that was written in place of its name.
    let is_usual = !name.contains(|it: char| it.is_ascii_lowercase());
    let shown = if is_usual {
        name
    } else {
        "in `env` or `key_env`"
    };
    std::env::var_os(name).ok_or_else(|| {
        Error::Input(format!(
            "the matrix's variable {shown} is not set; export it"
        ))
    })
}

/// `text` with each variable's name in place of its value.
pub(crate) fn redact(text: &str, variables: &[String]) -> String {
    /// A shorter value is no key, and would match all manner of text.
    const SHORTEST: usize = 6;
    let values = (variables.iter()).filter_map(|it| Some((it, std::env::var(it).ok()?)));
    let values = values.filter(|(_, value)| value.trim().len() >= SHORTEST);
    values.fold(text.to_owned(), |text, (name, value)| {
        text.replace(value.trim(), &format!("${name}"))
    })
}

/// The `parameters` of a row or a model.
pub(crate) fn parameters(holder: &Node) -> Result<Map<String, Value>> {
    holder.get("parameters").map_or(Ok(Map::new()), object)
}

fn object(node: &Node) -> Result<Map<String, Value>> {
    let pair = |it: &Node| Ok((it.key().to_owned(), json(it)?));
    node.entries()?.iter().map(pair).collect()
}

/// What reads as a number or a truth value is one.
pub(crate) fn json(node: &Node) -> Result<Value> {
    if node.is_map() {
        return object(node).map(Value::Object);
    } else if node.is_list() {
        return node.list()?.iter().map(json).collect();
    }
    let text = node.text()?;
    let plain = serde_json::from_str(&text.to_lowercase()).ok();
    let plain = plain.filter(|it: &Value| it.is_number() || it.is_boolean());
    let number = || Some(serde_json::Number::from_f64(text.parse().ok()?)?.into());
    Ok(plain.or_else(number).unwrap_or_else(|| text.into()))
}

/// A short hash of some texts and of the files' contents, whatever their line endings.
pub(crate) fn digest(texts: &[&str], files: &[impl AsRef<Path>]) -> Result<String> {
    let mut hasher = blake3::Hasher::new();
    for text in texts {
        hasher.update(blake3::hash(text.as_bytes()).as_bytes());
    }
    for file in files {
        let mut bytes = fs_err::read(file.as_ref())?;
        bytes.retain(|&it| it != b'\r');
        hasher.update(blake3::hash(&bytes).as_bytes());
    }
    Ok(hasher.finalize().to_hex()[..16].to_owned())
}

/// Keeps the end of what a user's program said, for its author to read.
pub(crate) fn keep_log(path: &Path, said: &str) -> Result<()> {
    const KEPT: usize = 256 << 10;
    if !said.is_empty() {
        let start = said.ceil_char_boundary(said.len().saturating_sub(KEPT));
        fs_err::create_dir_all(path.with_file_name(""))?;
        fs_err::write(path, &said[start..])?;
    }
    Ok(())
}
