//! The only caller of the parser.

use regraft_core::source::check_size;
use ruff_python_ast::{ModModule, PySourceType};
use ruff_python_parser::{Mode, ParseError, Parsed, lexer, parse_unchecked_source};

use super::encoding::parser_text;
use super::nesting::Nesting;

/// The most blocks, brackets and chained operators around any token. Safe on an 8 MiB stack.
const MAX_DEPTH: usize = 2000;

/// CPython's own limit.
const MAX_OPEN_BRACKETS: usize = 200;

/// Why a file has no tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ParseFailure {
    /// The grammar rejects the file at this byte.
    Syntax { offset: usize, message: String },
    /// The file was not parsed, for this reason. It may be valid Python.
    BeyondLimits(String),
}

/// Parses a module. Ranges are offsets into `bytes`.
///
/// In a file that is not UTF-8, names and strings hold a letter for each byte outside ASCII.
pub(super) fn parse(bytes: &[u8]) -> Result<Parsed<ModModule>, ParseFailure> {
    check_size(bytes).map_err(ParseFailure::BeyondLimits)?;
    let text = parser_text(bytes);
    check_nesting(&text)?;
    let mut parsed = parse_unchecked_source(&text, PySourceType::Python);
    if let Some(text) = without_semicolons_after_raise(&text, parsed.errors()) {
        parsed = parse_unchecked_source(&text, PySourceType::Python);
    }
    let Some(failure) = parsed.errors().first() else {
        return Ok(parsed);
    };
    let offset = failure.location.start().to_usize();
    Err(if is_semicolon_after_raise(&text, offset) {
        ParseFailure::BeyondLimits("a statement follows a bare `raise` on its line".to_owned())
    } else {
        let message = failure.error.to_string();
        ParseFailure::Syntax { offset, message }
    })
}

/// The parser wrongly rejects `raise;`.
fn is_semicolon_after_raise(text: &str, offset: usize) -> bool {
    let is_gap = |character: char| character.is_ascii_whitespace() || character == '\\';
    text.split_at_checked(offset).is_some_and(|(before, rest)| {
        rest.starts_with(';') && before.trim_end_matches(is_gap).ends_with("raise")
    })
}

/// Blanks those that end a line, which mean nothing. `None` if there are none.
fn without_semicolons_after_raise(text: &str, errors: &[ParseError]) -> Option<String> {
    let mut mended = None;
    for offset in errors.iter().map(|error| error.location.start().to_usize()) {
        if is_semicolon_after_raise(text, offset) {
            let rest = text[offset + 1..].trim_start_matches([' ', '\t', '\x0c']);
            if rest.is_empty() || rest.starts_with(['#', '\r', '\n']) {
                let mended = mended.get_or_insert_with(|| text.to_owned());
                mended.replace_range(offset..=offset, " ");
            }
        }
    }
    mended
}

fn check_nesting(text: &str) -> Result<(), ParseFailure> {
    let mut lexer = lexer::lex(text, Mode::Module);
    let mut nesting = Nesting::default();
    for token in std::iter::repeat_with(|| lexer.next_token()).take_while(|kind| !kind.is_eof()) {
        nesting.read(token);
        if nesting.open_brackets() > MAX_OPEN_BRACKETS {
            return Err(ParseFailure::BeyondLimits(format!(
                "brackets are nested more than {MAX_OPEN_BRACKETS} deep"
            )));
        }
    }
    let unclosed = nesting.open_brackets() > 0;
    if nesting.finish() <= MAX_DEPTH {
        Ok(())
    } else if unclosed {
        // The rest of the file only looked like one long expression.
        Err(ParseFailure::Syntax {
            offset: text.len(),
            message: "a bracket is never closed".to_owned(),
        })
    } else {
        Err(ParseFailure::BeyondLimits(format!(
            "an expression nests or chains more than {MAX_DEPTH} operators"
        )))
    }
}

#[cfg(test)]
mod tests {
    use regraft_core::source::{SourceFile, tree_identity};

    use super::*;

    const CHAINS: [&str; 9] = [
        "-",
        "not ",
        "a + ",
        "a ** ",
        "a.",
        "a().",
        "a if b else ",
        "lambda a, b: ",
        "lambda a=1: ",
    ];

    fn chain(link: &str, length: usize) -> Vec<u8> {
        format!("x = {}z\n", link.repeat(length)).into_bytes()
    }

    #[test]
    fn deep_nesting_of_any_kind_is_refused() {
        for link in CHAINS.into_iter().chain(["(", "[a, ", "f'{", "yield a, "]) {
            let failure = parse(&chain(link, 20_000)).err();
            assert!(
                matches!(failure, Some(ParseFailure::BeyondLimits(_))),
                "{link}: {failure:?}"
            );
        }
    }

    #[test]
    fn the_deepest_accepted_trees_fit_the_stated_stack() {
        let hash_each = || {
            for link in CHAINS {
                let operators = 1 + usize::from(matches!(link, "a()." | "a if b else "));
                let bytes = chain(link, MAX_DEPTH / operators);
                assert!(parse(&bytes).is_ok(), "{link}");
                let path = "deep.py".to_owned();
                assert_eq!(tree_identity(&SourceFile { path, bytes }).len(), 64);
            }
        };
        let thread = std::thread::Builder::new().stack_size(8 << 20);
        thread.spawn(hash_each).unwrap().join().unwrap();
    }

    #[test]
    fn long_flat_code_is_not_deep() {
        let table = format!("x = {{{}}}\n", "-1: lambda a, b: a.c(b),\n".repeat(3000));
        assert!(parse(table.as_bytes()).is_ok());
    }

    #[test]
    fn an_unclosed_bracket_in_a_long_file_is_bad_syntax() {
        let text = format!("f(\n{}", "a.b()\n".repeat(3000));
        let failure = parse(text.as_bytes()).err();
        assert!(matches!(failure, Some(ParseFailure::Syntax { .. })));
    }

    #[test]
    fn offsets_count_the_files_own_bytes() {
        for bytes in [&b"\xef\xbb\xbfx = $"[..], b"# coding: latin-1\n'\xe9' $"] {
            let Err(ParseFailure::Syntax { offset, .. }) = parse(bytes) else {
                panic!("{bytes:?} has bad syntax");
            };
            assert_eq!(bytes[offset], b'$');
        }
    }

    #[test]
    fn a_semicolon_after_a_bare_raise_is_not_bad_syntax() {
        assert!(parse(b"if a: raise;\nif b: raise ; # c\nraise;").is_ok());
        let failure = parse(b"raise;\nraise; a\n").err();
        assert!(matches!(failure, Some(ParseFailure::BeyondLimits(_))));
        let failure = parse(b"raise;\na b\n").err();
        assert!(matches!(failure, Some(ParseFailure::Syntax { .. })));
    }

    #[test]
    fn part_of_a_character_is_not_taken_for_a_brace_a_quote_or_a_backslash() {
        let texts: [(&str, &[u8]); 7] = [
            ("shift_jis", b"\x93\xfa\x96{\xb1{age}\x95\\"),
            ("ms-kanji", b"\x96{"),
            ("gbk", b"\x81}\x81\\"),
            ("big5", b"\xa4{\xb3\\"),
            ("johab", b"\x88{"),
            ("iso-2022-jp", b"\x1b$B$\"K\\\x1b(B{age}"),
            ("hz", b"~{0\"~}{age}"),
        ];
        for (encoding, text) in texts {
            let start = format!("# coding: {encoding}\nx = f\"");
            let bytes = [start.as_bytes(), text, b"\"\ny = 1\n"].concat();
            let statements = parse(&bytes).map(|parsed| parsed.syntax().body.len());
            assert_eq!(statements, Ok(2), "{encoding}");
        }
        // In Latin-1 the brace is one.
        assert!(parse(b"# coding: latin-1\nx = f\"\x96{\"\n").is_err());
    }
}
