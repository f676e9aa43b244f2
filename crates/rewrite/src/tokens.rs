//! Splits code into tokens, without parsing it.

use std::ops::Range;

use regraft_core::text::is_word_byte;

const KEYWORDS: [&str; 35] = [
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue",
    "def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import",
    "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while",
    "with", "yield",
];

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Name,
    Keyword,
    Number,
    String,
    /// An operator or a bracket.
    Mark,
}

impl Class {
    pub fn of(token: &[u8]) -> Self {
        match token {
            [.., b'"' | b'\''] => Self::String,
            [b'0'..=b'9', ..] => Self::Number,
            [first, ..] if is_word_byte(first) => {
                match KEYWORDS.binary_search_by(|it| it.as_bytes().cmp(token)) {
                    Ok(_) => Self::Keyword,
                    Err(_) => Self::Name,
                }
            }
            _ => Self::Mark,
        }
    }
}

/// The tokens of some code. A string is one, and comments are left out.
pub fn tokens(code: &[u8]) -> impl Iterator<Item = &[u8]> {
    token_spans(code).map(|span| &code[span])
}

pub(crate) fn token_spans(code: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &code[at..]);
            at += match rest.first()? {
                b'#' => rest.iter().take_while(|&&it| it != b'\n').count(),
                _ => length(rest),
            };
            if !matches!(rest[0], b'#' | b'\\') && !rest[0].is_ascii_whitespace() {
                return Some(start..at);
            }
        }
    })
}

/// What stands between the quotes of a string, or else the whole token.
pub fn content(token: &[u8]) -> &[u8] {
    let Some(&quote @ (b'"' | b'\'')) = token.last() else {
        return token;
    };
    let quoted = &token[token.iter().take_while(|&&it| it != quote).count()..];
    let quotes = if quoted.len() >= 6 && quoted[..3] == [quote; 3] {
        3
    } else {
        1
    };
    (quoted.get(quotes..quoted.len() - quotes)).unwrap_or_default()
}

fn length(code: &[u8]) -> usize {
    let word = code.iter().take_while(|it| is_word_byte(it)).count();
    let is_prefix = word <= 2 && code[..word].iter().all(|it| b"rbfuRBFU".contains(it));
    match code {
        _ if is_prefix && matches!(code.get(word), Some(b'"' | b'\'')) => {
            word + string_length(&code[word..])
        }
        [b'0'..=b'9', ..] => {
            let is_in_number = |it: &&u8| is_word_byte(it) || **it == b'.';
            code.iter().take_while(is_in_number).count()
        }
        _ if word > 0 => word,
        [one @ (b'*' | b'/' | b'<' | b'>'), other, rest @ ..] if one == other => {
            2 + usize::from(rest.first() == Some(&b'='))
        }
        [mark, b'=', ..] if b"=!<>+-*/%&|^".contains(mark) => 2,
        _ => 1,
    }
}

fn string_length(code: &[u8]) -> usize {
    let quotes = &code[..if code.starts_with(&[code[0]; 3]) {
        3
    } else {
        1
    }];
    let mut at = quotes.len();
    while at < code.len() && !code[at..].starts_with(quotes) {
        if code[at] == b'\n' && quotes.len() == 1 {
            return at;
        }
        at += 1 + usize::from(code[at] == b'\\');
    }
    code.len().min(at + quotes.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_numbers_and_operators_stay_whole() {
        let code = b"if a//=1.5e3 >= rb'\\'#': # note\n  f(\"\"\"x\"y\"\"\", *b) 'open";
        let found = Vec::from_iter(tokens(code).map(String::from_utf8_lossy)).join(" ");
        assert_eq!(
            found,
            "if a //= 1.5e3 >= rb'\\'#' : f ( \"\"\"x\"y\"\"\" , * b ) 'open"
        );
        assert!(KEYWORDS.is_sorted());
    }

    #[test]
    fn content_is_without_prefix_and_quotes() {
        for (token, inner) in [
            ("r'a'", "a"),
            ("''", ""),
            ("'''a'''", "a"),
            ("'", ""),
            ("a", "a"),
        ] {
            assert_eq!(content(token.as_bytes()), inner.as_bytes());
        }
    }
}
