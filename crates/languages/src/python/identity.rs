//! Telling whether two files hold the same program, whatever their layout.

use std::hash::{Hash, Hasher};

use regraft_core::text::{line_spans, words_and_marks};
use ruff_python_ast::comparable::ComparableModModule;
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::visitor::transformer::{Transformer, walk_stmt};
use ruff_python_ast::{ElifElseClause, ExceptHandler, Stmt, Suite};
use ruff_text_size::Ranged;

use super::blocks::is_bare_string;
use super::encoding::foreign_encoding;
use super::parse::parse;

/// A hash that two files share when their syntax trees are equal, and only then.
///
/// Comments, layout, quotes, redundant parentheses and a redundant `pass`, such as a deletion
/// leaves, do not count. A file that does not parse is identified by its bytes. Where the values of
/// strings cannot be known (another encoding than UTF-8, or escaped surrogates), their spelling
/// counts too.
pub(super) fn identity(bytes: &[u8]) -> blake3::Hash {
    hash_tree(bytes).unwrap_or_else(|| blake3::hash(bytes))
}

/// A hash of the tree just as the parser gives it. None if there is none.
pub(super) fn exact(text: &str) -> Option<blake3::Hash> {
    let parsed = parse(text.as_bytes()).ok()?;
    Some(digest(ComparableModModule::from(parsed.syntax())))
}

/// A rough likeness for code that need not parse: two texts with one identity have these in common.
pub(super) fn tokens(code: &[u8]) -> Vec<&[u8]> {
    let mut tokens = Vec::<&[u8]>::new();
    for line in line_spans(code) {
        let mut quote = None;
        for token in words_and_marks(&code[line]) {
            match token {
                b"#" if quote.is_none() => break,
                b"'" | b"\"" if quote.is_none() => quote = Some(token),
                b"'" | b"\"" => quote = quote.filter(|&open| open != token),
                [b'(' | b')' | b',' | b':' | b';' | b'\\'] | b"pass" | b"else" => {}
                b"elif" => tokens.push(b"if"),
                _ => tokens.push(token),
            }
        }
    }
    tokens
}

fn hash_tree(bytes: &[u8]) -> Option<blake3::Hash> {
    // Python reads every line ending as LF, also within strings. The parser does not.
    let lines: Vec<_> = line_spans(bytes).map(|span| &bytes[span]).collect();
    let bytes = lines.join(&b'\n');
    let parsed = parse(&bytes).ok()?;
    let mut digest = Digest(blake3::Hasher::new_derive_key("regraft syntax tree"));

    let encoding = foreign_encoding(&bytes);
    if encoding.is_some() || str::from_utf8(&bytes).is_err() || may_escape_surrogate(&bytes) {
        encoding.hash(&mut digest);
        for token in parsed.tokens() {
            use TokenKind::{FStringMiddle, Name, String, TStringMiddle};
            if matches!(token.kind(), Name | String | FStringMiddle | TStringMiddle) {
                bytes[token.range().to_std_range()].hash(&mut digest);
            }
        }
    }

    let mut module = parsed.into_syntax();
    drop_redundant_passes(&mut module.body);
    ElseIfToElif.visit_body(&mut module.body);
    ComparableModModule::from(&module).hash(&mut digest);
    Some(digest.0.finalize())
}

/// The parser gives every surrogate the same value, U+FFFD.
pub(super) fn may_escape_surrogate(bytes: &[u8]) -> bool {
    bytes.split(|&byte| byte == b'\\').skip(1).any(|escape| {
        let digits = escape.strip_prefix(b"u").or(escape.strip_prefix(b"U0000"));
        matches!(digits, Some([b'd' | b'D', ..]))
    })
}

/// A `pass` is needed only in a block that has nothing else, or whose string it keeps from being
/// a docstring.
fn drop_redundant_passes(block: &mut Suite) {
    let first_other = block.iter().find(|it| !it.is_pass_stmt());
    let mut keep = first_other.is_none_or(is_bare_string);
    block.retain(|it| std::mem::take(&mut keep) | !it.is_pass_stmt());
    for statement in block {
        let inner: Vec<&mut Suite> = match statement {
            Stmt::FunctionDef(it) => vec![&mut it.body],
            Stmt::ClassDef(it) => vec![&mut it.body],
            Stmt::With(it) => vec![&mut it.body],
            Stmt::For(it) => vec![&mut it.body, &mut it.orelse],
            Stmt::While(it) => vec![&mut it.body, &mut it.orelse],
            Stmt::Match(it) => it.cases.iter_mut().map(|case| &mut case.body).collect(),
            Stmt::If(it) => (it.elif_else_clauses.iter_mut().map(|it| &mut it.body))
                .chain([&mut it.body])
                .collect(),
            Stmt::Try(it) => (it.handlers.iter_mut())
                .map(|ExceptHandler::ExceptHandler(it)| &mut it.body)
                .chain([&mut it.body, &mut it.orelse, &mut it.finalbody])
                .collect(),
            _ => continue,
        };
        inner.into_iter().for_each(drop_redundant_passes);
    }
}

/// CPython has one tree for `elif` and for an `else` that holds only an `if`. The parser has two.
struct ElseIfToElif;

impl Transformer for ElseIfToElif {
    fn visit_stmt(&self, statement: &mut Stmt) {
        if let Stmt::If(outer) = statement {
            let clauses = &mut outer.elif_else_clauses;
            while let Some(last) = clauses.last_mut()
                && last.test.is_none()
                && matches!(last.body[..], [Stmt::If(_)])
                && let Some(Stmt::If(inner)) = last.body.pop()
            {
                *last = ElifElseClause {
                    range: inner.range,
                    node_index: inner.node_index,
                    test: Some(*inner.test),
                    body: inner.body,
                };
                clauses.extend(inner.elif_else_clauses);
            }
        }
        walk_stmt(self, statement);
    }

    fn visit_expr(&self, _: &mut ruff_python_ast::Expr) {}
}

/// A hash of `value` that does not collide.
pub(super) fn digest(value: impl Hash) -> blake3::Hash {
    let mut digest = Digest(blake3::Hasher::new());
    value.hash(&mut digest);
    digest.0.finalize()
}

/// Lets derived `Hash` implementations feed a hash that does not collide.
struct Digest(blake3::Hasher);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        let mut first = [0; 8];
        self.0.finalize_xof().fill(&mut first);
        u64::from_le_bytes(first)
    }
}

#[cfg(test)]
mod tests {
    use regraft_core::source::{SourceFile, tree_identity};

    fn same(path: &str, one: &[u8], other: &[u8]) -> bool {
        let identity = |bytes: &[u8]| {
            tree_identity(&SourceFile {
                path: path.to_owned(),
                bytes: bytes.to_vec(),
            })
        };
        identity(one) == identity(other)
    }

    #[test]
    fn layout_does_not_count() {
        let pairs: [(&[u8], &[u8]); 6] = [
            (b"if a:\n pass\n b\npass", b"if a: b"),
            (b"x = ('a'  'b') # c\n\n", b"\xef\xbb\xbfx=\"ab\""),
            (b"if a: b; c\n", b"if a:\n\tb\n\tc\n"),
            (b"x = '''a\r\nb'''\r\n", b"x = 'a\\nb'\n"),
            (b"if a: b\nelif c: d\n", b"if a: b\nelse:\n if c: d\n"),
            (b"#coding:latin-1\nx='\xe9'", b"#coding:latin-1\nx = '\xe9'"),
        ];
        for (one, other) in pairs {
            assert!(same("m.py", one, other), "{}", one.escape_ascii());
        }
    }

    #[test]
    fn values_that_the_parser_confuses_differ() {
        let pairs: [(&[u8], &[u8]); 8] = [
            (b"pass\n'doc'", b"'doc'"),
            (b"x = 1", b"x = 1.0"),
            (b"if a:\n b\n c", b"if a:\n b\nc"),
            (b"x = '''\r\n'''", b"x = '''\\r\\n'''"),
            (b"x = '\\ud800'", b"x = '\\ud801'"),
            (b"#coding:latin-1\n'\xe9'", b"#coding:latin-1\n'\xf9'"),
            (b"#coding:latin-1\n'\xe9'", b"#coding:cp1251\n'\xe9'"),
            (b"#coding:latin-1\n'\xc3\xa9'", b"\n'\xc3\xa9'"),
        ];
        for (one, other) in pairs {
            assert!(!same("m.py", one, other), "{}", one.escape_ascii());
        }
    }

    #[test]
    fn files_without_a_tree_are_compared_as_text() {
        assert!(!same("m.c", b"x = 1", b"x=1"));
        assert!(!same("m.py", b"x = (", b"x=("));
        assert!(same("m.py", b"x = (", b"x = ("));
    }
}
