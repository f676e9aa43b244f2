//! A patch as one line of text.
//!
//! The line begins with a verb and has no comma or quote, so a spreadsheet leaves it alone.

use super::{Edit, Side};
use crate::source::{PointId, Program};
use crate::{Error, Result};

const FORMS: &str = "expected `delete P`, `replace P with P`, `insert P before P` or \
                     `insert P after P`, where P is FILE#NUMBER";

pub(super) fn write(edits: &[Edit], program: &Program) -> String {
    let name = |point| {
        let point = program.point(point);
        let path = escape(&program.files()[point.file].path);
        format!("{path}#{}", point.number)
    };
    let phrases = edits.iter().map(|edit| match *edit {
        Edit::Delete { target } => format!("delete {}", name(target)),
        Edit::Replace { target, ingredient } => {
            format!("replace {} with {}", name(target), name(ingredient))
        }
        Edit::Insert {
            target,
            ingredient,
            side,
        } => {
            let side = match side {
                Side::Before => "before",
                Side::After => "after",
            };
            format!("insert {} {side} {}", name(ingredient), name(target))
        }
    });
    phrases.collect::<Vec<_>>().join("; ")
}

pub(super) fn read(text: &str, program: &Program) -> Result<Vec<Edit>> {
    let paths: Vec<_> = program.files().iter().map(|it| escape(&it.path)).collect();
    let phrases = text.split(';').map(str::trim).filter(|it| !it.is_empty());
    let edits = phrases.map(|phrase| {
        read_edit(phrase, |name| read_point(name, &paths, program))
            .map_err(|reason| Error::Input(format!("cannot read the edit `{phrase}`: {reason}")))
    });
    edits.collect()
}

fn read_edit(
    phrase: &str,
    point: impl Fn(&str) -> Result<PointId, String>,
) -> Result<Edit, String> {
    let is = str::eq_ignore_ascii_case;
    let insert = |ingredient, side, target| {
        Ok(Edit::Insert {
            ingredient: point(ingredient)?,
            target: point(target)?,
            side,
        })
    };
    match phrase.split_whitespace().collect::<Vec<_>>()[..] {
        [verb, target] if is(verb, "delete") => Ok(Edit::Delete {
            target: point(target)?,
        }),
        [verb, target, link, ingredient] if is(verb, "replace") && is(link, "with") => {
            Ok(Edit::Replace {
                target: point(target)?,
                ingredient: point(ingredient)?,
            })
        }
        [verb, ingredient, link, target] if is(verb, "insert") && is(link, "before") => {
            insert(ingredient, Side::Before, target)
        }
        [verb, ingredient, link, target] if is(verb, "insert") && is(link, "after") => {
            insert(ingredient, Side::After, target)
        }
        _ => Err(FORMS.to_owned()),
    }
}

fn read_point(name: &str, paths: &[String], program: &Program) -> Result<PointId, String> {
    let (path, number) = name.rsplit_once('#').ok_or(FORMS)?;
    let number: usize = number.parse().map_err(|_| FORMS)?;
    let file = paths.iter().position(|known| known == path);
    let mut points = program.points_of(file.ok_or(format!("{path} is not a target file"))?);
    let (count, level) = (points.len(), program.level());
    let point = points.nth(number).map(PointId::new);
    point.ok_or(format!(
        "{path} has {count} points at {level} level, numbered from 0"
    ))
}

/// Percent-encodes all but letters, digits and `/._-`.
fn escape(path: &str) -> String {
    let mut escaped = String::with_capacity(path.len());
    for character in path.chars() {
        if character.is_alphanumeric() || "/._-".contains(character) {
            escaped.push(character);
        } else {
            for byte in character.encode_utf8(&mut [0; 4]).bytes() {
                escaped += &format!("%{byte:02X}");
            }
        }
    }
    escaped
}
