//! Showing the parser, which reads only UTF-8, a file in another encoding.

use std::borrow::Cow;

use regraft_core::syntax::Module;
use regraft_core::text::line_spans;

/// Letters that begin no string prefix, escape or keyword and continue no number.
const INERT_LETTERS: &[u8; 16] = b"ACDGHIKLMPQSVWYZ";

const ESCAPE: u8 = 0x1b;
const SHIFT_OUT: u8 = 0x0e;
const SHIFT_IN: u8 = 0x0f;

/// How an encoding may use bytes of ASCII for other characters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scheme {
    /// It does not.
    Apart,
    /// Any byte outside ASCII begins a pair. GB 18030's four bytes are two such pairs.
    Pairs,
    /// The same, but for the katakana of one byte.
    ShiftJis,
    /// Escape sequences and shifts switch between ASCII and other sets.
    Iso2022,
    /// Chinese text stands between `~{` and `~}`.
    Hz,
}

impl Scheme {
    /// Knows CPython's names and aliases by their parts.
    fn of(encoding: &str) -> Self {
        let name = encoding.replace(['-', '_'], "");
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        if has(&["shiftjis", "sjis", "932", "mskanji", "windows31j"]) {
            Self::ShiftJis
        } else if has(&["gbk", "gb18030", "936", "big5", "hkscs", "950"])
            || has(&["949", "uhc", "johab", "1361"])
        {
            Self::Pairs
        } else if has(&["iso2022"]) {
            Self::Iso2022
        } else if name.starts_with("hz") {
            Self::Hz
        } else {
            Self::Apart
        }
    }

    /// The length of the character or switched run that starts `rest`; 0 if that is plain ASCII.
    fn foreign_length(self, rest: &[u8]) -> usize {
        let through = |end: &[u8]| {
            let line = rest.split(|byte| b"\r\n".contains(byte)).next();
            let line = line.unwrap_or_default();
            let found = line.windows(end.len()).position(|it| it == end);
            found.map_or(line.len(), |start| start + end.len())
        };
        match (self, rest) {
            (Self::ShiftJis, [0x81..=0x9f | 0xe0..=0xfc, b'0'..=0xff, ..])
            | (Self::Pairs, [0x81..=0xfe, b'0'..=0xff, ..]) => 2,
            // These two only say what a later shift will mean.
            (Self::Iso2022, [ESCAPE, b'$', b')', _, ..]) => 4,
            (Self::Iso2022, [ESCAPE, b'.', _, ..]) => 3,
            (Self::Iso2022, [ESCAPE, b'N', _, ..] | [ESCAPE, b'(', b'B' | b'J', ..]) => 3,
            (Self::Iso2022, [ESCAPE, ..]) => through(b"\x1b(B").min(through(b"\x1b(J")),
            (Self::Iso2022, [SHIFT_OUT, ..]) => through(&[SHIFT_IN]),
            (Self::Hz, [b'~', b'{', ..]) => through(b"~}"),
            (_, [0x80..=0xff, ..]) => 1,
            _ => 0,
        }
    }
}

/// The text to parse. Its offsets are those of `bytes`.
///
/// In another encoding than UTF-8, a letter stands in for each byte of a character outside ASCII,
/// also where that byte alone would be a brace or a backslash. Such characters occur only in
/// names, strings and comments, so the tree keeps its shape.
pub(super) fn parser_text(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = foreign_encoding(bytes);
    if let (None, Ok(text)) = (&encoding, str::from_utf8(bytes)) {
        return Cow::Borrowed(text);
    }
    let scheme = encoding.as_deref().map_or(Scheme::Apart, Scheme::of);
    let letter = |(byte, is_foreign)| match is_foreign {
        true => inert_letter(byte),
        false => char::from(byte),
    };
    Cow::Owned(marked(bytes, scheme).map(letter).collect())
}

/// A file that is not UTF-8 as text, with one character for each byte.
pub(super) struct Bytewise {
    pub text: String,
    /// The same in ASCII, with the same offsets, so that the parser ignores its `coding:` line.
    pub for_parser: String,
}

impl Bytewise {
    pub(super) fn new(bytes: &[u8]) -> Self {
        let scheme = foreign_encoding(bytes).map_or(Scheme::Apart, |name| Scheme::of(&name));
        let character = |(byte, is_foreign): (u8, bool)| {
            let letter = char::from_u32(Module::DISGUISED + u32::from(byte));
            (letter.filter(|_| is_foreign && scheme != Scheme::Apart)).unwrap_or(char::from(byte))
        };
        let text: String = marked(bytes, scheme).map(character).collect();
        let letter = |byte: u8| match byte.is_ascii() {
            true => char::from(byte),
            false => inert_letter(byte),
        };
        let for_parser = text.bytes().map(letter).collect();
        Self { text, for_parser }
    }
}

/// Each byte, and whether it is part of a character outside ASCII.
fn marked(bytes: &[u8], scheme: Scheme) -> impl Iterator<Item = (u8, bool)> {
    let mut foreign_end = 0;
    bytes.iter().enumerate().map(move |(offset, &byte)| {
        if offset >= foreign_end {
            foreign_end = offset + scheme.foreign_length(&bytes[offset..]);
        }
        (byte, offset < foreign_end)
    })
}

fn inert_letter(byte: u8) -> char {
    char::from(INERT_LETTERS[usize::from(byte % 16)])
}

/// The encoding that a `coding:` line declares, if the file would read otherwise as UTF-8.
pub(super) fn foreign_encoding(bytes: &[u8]) -> Option<String> {
    let name = line_spans(bytes)
        .take(2)
        .map(|span| bytes[span].trim_ascii_start())
        .take_while(|line| line.is_empty() || line.starts_with(b"#"))
        .find_map(declaration)?;
    let is_utf8 = name.replace(['-', '_'], "").starts_with("utf8");
    let switches = matches!(Scheme::of(&name), Scheme::Iso2022 | Scheme::Hz);
    (!is_utf8 && (switches || !bytes.is_ascii())).then_some(name)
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
