//! Showing the parser, which reads only UTF-8, a file in another encoding.

use std::borrow::Cow;

use super::lines::line_spans;

/// Letters that begin no string prefix, escape or keyword and continue no number.
const INERT_LETTERS: &[u8; 16] = b"ACDGHIKLMPQSVWYZ";

/// Parts of the names of encodings in which a character's second byte may be a backslash.
const DOUBLE_BYTE_ENCODINGS: [&str; 8] = [
    "shift", "sjis", "932", "936", "950", "gbk", "gb18030", "big5",
];

/// The text to parse. Its offsets are those of `bytes`.
///
/// In another encoding than UTF-8, a letter stands in for each byte outside ASCII. Such bytes
/// occur only in names, strings and comments, so the tree keeps its shape.
pub(super) fn parser_text(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let encoding = foreign_encoding(bytes);
    if let (None, Ok(text)) = (&encoding, str::from_utf8(bytes)) {
        return Ok(Cow::Borrowed(text));
    }
    let hides_backslash = |pair: &[u8]| !pair[0].is_ascii() && pair[1] == b'\\';
    if let Some(name) = encoding
        && DOUBLE_BYTE_ENCODINGS.iter().any(|part| name.contains(part))
        && bytes.windows(2).any(hides_backslash)
    {
        return Err(format!(
            "its {name} text can be parsed only when saved as UTF-8"
        ));
    }
    let stand_in = |&byte: &u8| match byte {
        0..0x80 => char::from(byte),
        _ => char::from(INERT_LETTERS[usize::from(byte % 16)]),
    };
    Ok(bytes.iter().map(stand_in).collect())
}

/// The encoding that a `coding:` line declares, if the file would read otherwise as UTF-8.
pub(super) fn foreign_encoding(bytes: &[u8]) -> Option<String> {
    let name = line_spans(bytes)
        .take(2)
        .map(|span| bytes[span].trim_ascii_start())
        .take_while(|line| line.is_empty() || line.starts_with(b"#"))
        .find_map(declaration)?;
    let is_utf8 = name.replace(['-', '_'], "").starts_with("utf8");
    (!is_utf8 && !bytes.is_ascii()).then_some(name)
}

/// The name after `coding:` or `coding=`, as PEP 263 has it.
fn declaration(comment: &[u8]) -> Option<String> {
    let marker = comment
        .windows(7)
        .position(|word| matches!(word, b"coding:" | b"coding="))?;
    let name = comment[marker + 7..]
        .trim_ascii_start()
        .iter()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte))
        .map(|byte| char::from(byte.to_ascii_lowercase()));
    Some(name.collect::<String>()).filter(|name| !name.is_empty())
}
