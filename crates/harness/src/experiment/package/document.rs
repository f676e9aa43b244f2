//! Writes a YAML document again, with some of its values changed.

use anyhow::Result;
use regraft_subject::yaml::{Node, quoted};

/// What becomes of a value.
pub(super) enum Change {
    Keep,
    /// A list of words stays as it is, and its items are not looked into.
    KeepWhole,
    Remove,
    Text(String),
    List(Vec<String>),
}

/// Is given each value with the keys that lead to it. What it keeps is looked into.
pub(super) type Editor<'a> = dyn FnMut(&[&str], &Node) -> Result<Change> + 'a;

/// Also says whether anything changed.
pub(super) fn edited(document: &Node, editor: &mut Editor) -> Result<(String, bool)> {
    let mut writer = Writer {
        editor,
        has_changed: false,
    };
    let mut text = String::new();
    for entry in document.entries()? {
        let key = scalar(entry.key());
        match writer.value(&[entry.key()], entry, true)? {
            Some(Value::List(items)) if items.concat().len() > 80 => {
                text += &format!("{key}:\n  - {}\n", items.join("\n  - "))
            }
            Some(value) => text += &format!("{key}: {}\n", value.on_one_line()),
            None => {}
        }
    }
    Ok((text, writer.has_changed))
}

enum Value {
    Other(String),
    List(Vec<String>),
}

impl Value {
    fn on_one_line(self) -> String {
        match self {
            Self::Other(text) => text,
            Self::List(items) => format!("[{}]", items.join(", ")),
        }
    }
}

struct Writer<'a, 'e> {
    editor: &'a mut Editor<'e>,
    has_changed: bool,
}

impl Writer<'_, '_> {
    /// A value is alone unless it is an item of a list.
    fn value(&mut self, keys: &[&str], node: &Node, is_alone: bool) -> Result<Option<Value>> {
        let change = (self.editor)(keys, node)?;
        self.has_changed |= !matches!(change, Change::Keep | Change::KeepWhole);
        let mut parts = Vec::new();
        Ok(Some(match change {
            Change::Remove => return Ok(None),
            Change::Text(text) => Value::Other(scalar(&text)),
            Change::List(items) => Value::List(items.iter().map(|it| scalar(it)).collect()),
            Change::KeepWhole => {
                for item in node.list()? {
                    parts.push(scalar(item.word()?));
                }
                Value::List(parts)
            }
            // A command on one line is a list of words, of which each may name a file.
            Change::Keep
                if keys == ["algorithms", "command"] && node.word().is_ok() && is_alone =>
            {
                let words = shlex::split(node.word()?).unwrap_or_default();
                let words = words.iter().map(|word| node.with_text(word));
                for word in words {
                    parts.extend(self.value(keys, &word, false)?.map(Value::on_one_line));
                }
                Value::List(parts)
            }
            Change::Keep if node.is_list() => {
                for item in node.list()? {
                    parts.extend(self.value(keys, item, false)?.map(Value::on_one_line));
                }
                Value::List(parts)
            }
            Change::Keep if node.is_map() => {
                for entry in node.entries()? {
                    let value = self.value(&[keys, &[entry.key()]].concat(), entry, true)?;
                    parts.extend(
                        value.map(|it| format!("{}: {}", scalar(entry.key()), it.on_one_line())),
                    );
                }
                Value::Other(format!("{{{}}}", parts.join(", ")))
            }
            Change::Keep => Value::Other(node.text().map_or_else(|_| "null".to_owned(), scalar)),
        }))
    }
}

pub(super) fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(|it: char| it.is_ascii_alphanumeric())
        && text
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || "._-/=".contains(it))
        && !text.eq_ignore_ascii_case("null");
    if is_plain {
        text.to_owned()
    } else {
        quoted(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_items_of_a_list_that_is_kept_whole_are_not_edited() {
        let (file, text) = (tempfile::NamedTempFile::new().unwrap(), "a: [b==1, c==2]\n");
        fs_err::write(file.path(), text).unwrap();
        let document = regraft_subject::yaml::read(file.path()).unwrap();
        let written = edited(&document, &mut |_, node| match node.is_list() {
            true => Ok(Change::KeepWhole),
            false => Ok(Change::Remove),
        });
        assert_eq!(written.unwrap(), (text.to_owned(), false));
    }
}
