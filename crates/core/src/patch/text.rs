//! A patch as one line of text.
//!
//! The line begins with a verb and has no comma or quote, so a spreadsheet leaves it alone.

use super::{Edit, Place, Rewrite, Side, Splice};
use crate::source::{Level, PointId, Program};
use crate::{Error, Result};

const FORMS: &str = "expected `delete P`, `replace P with P`, `insert P before P`, \
                     `insert P after P`, `rewrite P at START..END to CODE`, `guard P with CODE`, \
                     `precede P with CODE`, `follow P with CODE` or `splice FILE at START..END to CODE`, \
                     where P is FILE#NUMBER";

pub(super) fn write(edits: &[Edit], program: &Program) -> String {
    let name = |point| {
        let point = program.point(point);
        let path = escape(&program.files()[point.file].path);
        match program.level() == Level::All && point.is_line() {
            true => format!("{path}#L{}", point.first_line),
            false => format!("{path}#{}", point.number),
        }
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
        Edit::Rewrite {
            target,
            ref rewrite,
        } => {
            let (target, code) = (name(target), escape_code(&rewrite.text));
            match rewrite.place {
                Place::Part { start, end } => {
                    format!("rewrite {target} at {start}..{end} to {code}")
                }
                Place::Guard => format!("guard {target} with {code}"),
                Place::Beside(Side::Before) => format!("precede {target} with {code}"),
                Place::Beside(Side::After) => format!("follow {target} with {code}"),
            }
        }
        Edit::Splice { ref splice, .. } => {
            let (path, code) = (
                escape(&program.files()[splice.file].path),
                escape_code(&splice.text),
            );
            format!(
                "splice {path} at {}..{} to {code}",
                splice.start, splice.end
            )
            .trim_end()
            .to_owned()
        }
    });
    phrases.collect::<Vec<_>>().join("; ")
}

pub(super) fn read(text: &str, program: &Program) -> Result<Vec<Edit>> {
    let paths: Vec<_> = program.files().iter().map(|it| escape(&it.path)).collect();
    let phrases = text.split(';').map(str::trim).filter(|it| !it.is_empty());
    let edits = phrases.map(|phrase| {
        read_edit(phrase, program, &paths)
            .map_err(|reason| Error::Input(format!("cannot read the edit `{phrase}`: {reason}")))
    });
    edits.collect()
}

fn read_edit<'p>(phrase: &'p str, program: &Program, paths: &[String]) -> Result<Edit, String> {
    let (is, point) = (str::eq_ignore_ascii_case, |name| {
        read_point(name, paths, program)
    });
    let insert = |ingredient, side, target| {
        Ok(Edit::Insert {
            ingredient: point(ingredient)?,
            target: point(target)?,
            side,
        })
    };
    // The code is all that follows the first `words`, with its own spacing.
    let code = |words| {
        let skip_word = |rest: &'p str, _| {
            rest.trim_start_matches(|c: char| !c.is_whitespace())
                .trim_start()
        };
        unescape((0..words).fold(phrase, skip_word)).into()
    };
    let rewrite = |target, place, words| {
        let text = code(words);
        let target = point(target)?;
        check_place(place, target, program)?;
        let rewrite = Rewrite { place, text };
        Ok(Edit::Rewrite { target, rewrite })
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
        [verb, target, at, part, to, ..] if is(verb, "rewrite") && is(at, "at") && is(to, "to") => {
            let (start, end) = read_range(part).ok_or(FORMS)?;
            rewrite(target, Place::Part { start, end }, 5)
        }
        [verb, path, at, part, to, ..] if is(verb, "splice") && is(at, "at") && is(to, "to") => {
            let (file, (start, end)) = (read_file(path, paths)?, read_range(part).ok_or(FORMS)?);
            let length = program.files()[file].bytes.len();
            if start > end || end > length {
                return Err(format!("the file's bytes are 0..{length}"));
            }
            Ok(Edit::splicing(
                Splice {
                    file,
                    start,
                    end,
                    text: code(5),
                },
                program,
            ))
        }
        [verb, target, link, _, ..] if is(link, "with") => {
            let place = match verb.to_ascii_lowercase().as_str() {
                "guard" => Place::Guard,
                "precede" => Place::Beside(Side::Before),
                "follow" => Place::Beside(Side::After),
                _ => return Err(FORMS.to_owned()),
            };
            rewrite(target, place, 3)
        }
        _ => Err(FORMS.to_owned()),
    }
}

fn read_range(range: &str) -> Option<(usize, usize)> {
    let (start, end) = range.split_once("..")?;
    start.parse().ok().zip(end.parse().ok())
}

fn check_place(place: Place, target: PointId, program: &Program) -> Result<(), String> {
    let length = program.text(target).len();
    match place {
        _ if program.point(target).is_line() => {
            Err("a line cannot be rewritten; use the expression level".to_owned())
        }
        Place::Part { start, end } if start >= end || end > length => Err(format!(
            "the part must be at least one of the statement's bytes, which are 0..{length}"
        )),
        _ => Ok(()),
    }
}

fn read_file(path: &str, paths: &[String]) -> Result<usize, String> {
    let file = paths.iter().position(|known| known == path);
    file.ok_or(format!("{path} is not a target file"))
}

fn read_point(name: &str, paths: &[String], program: &Program) -> Result<PointId, String> {
    let (path, number) = name.rsplit_once('#').ok_or(FORMS)?;
    let (number, level, first) = match (number.strip_prefix(['L', 'l']), program.level()) {
        (Some(line), Level::All) => (line, Level::Line, 1),
        (_, Level::All) => (number, Level::Statement, 0),
        (_, level) => (number, level, 0),
    };
    let number: usize = number.parse().map_err(|_| FORMS)?;
    let mut points = program.points_of(read_file(path, paths)?, level);
    let count = points.len();
    let point = number.checked_sub(first).and_then(|it| points.nth(it));
    point.map(PointId::new).ok_or(format!(
        "{path} has {count} points at {level} level, numbered from {first}"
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

/// Percent-encodes what would end the edit or the cell, or be lost with the space around them.
fn escape_code(code: &[u8]) -> String {
    let escaped = code.iter().enumerate().map(|(index, &byte)| {
        let is_inner_space = byte == b' ' && index > 0 && index + 1 < code.len();
        if is_inner_space || (byte.is_ascii_graphic() && !b"%;,\"".contains(&byte)) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    });
    escaped.collect()
}

/// A `%` without two hexadecimal digits, as in a typed `a % b`, stands for itself.
fn unescape(code: &str) -> Vec<u8> {
    let mut pieces = code.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.get(..2).and_then(|digits| hex::decode(digits).ok()) {
            Some(byte) => bytes.extend(byte.into_iter().chain(piece[2..].bytes())),
            None => bytes.extend(std::iter::once(b'%').chain(piece.bytes())),
        }
    }
    bytes
}
