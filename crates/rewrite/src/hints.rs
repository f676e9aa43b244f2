//! What the failing tests say: their source, and the errors with which they fail.

use regraft_core::text::{is_in_word, words};
use rustc_hash::FxHashSet;

use crate::tokens::{Class, content, tokens};

/// The most ingredients of each kind, and the most bytes in one.
const MOST_INGREDIENTS: usize = 48;
const MOST_BYTES: usize = 80;

/// The words and literals of the failing tests.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Each token, the content of each string, and the words in those.
    words: FxHashSet<Box<[u8]>>,
    /// As they are written. Those of the errors come first.
    pub(crate) literals: Vec<String>,
    /// The words of their strings and their names, likewise.
    pub(crate) terms: Vec<String>,
    /// The characters of their strings that are in no word.
    pub(crate) marks: Vec<String>,
    /// The classes of exception that the tests expect.
    pub(crate) expected: Vec<String>,
    /// The strings that they look for in those exceptions' messages.
    pub(crate) messages: Vec<String>,
    /// The classes of exception with which they fail.
    pub(crate) raised: Vec<String>,
}

impl Hints {
    /// Each error begins with the name of its class, as in `KeyError: 'x'`.
    pub fn new<'a>(source: &str, errors: impl IntoIterator<Item = &'a str>) -> Self {
        let mut hints = Self::default();
        for error in errors {
            let class = error.split(':').next().and_then(|it| words(it).last());
            keep(
                &mut hints.raised,
                class.filter(|&it| it != "AssertionError"),
            );
            hints.read(error);
        }
        hints.read(source);
        hints
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether the tests have this token, or this string in any quotes.
    pub(crate) fn has(&self, token: &[u8]) -> bool {
        self.words.contains(content(token))
    }

    fn read(&mut self, code: &str) {
        let all = Vec::from_iter(tokens(code.as_bytes()).filter_map(|it| str::from_utf8(it).ok()));
        for (at, &token) in all.iter().enumerate() {
            self.words.insert(content(token.as_bytes()).into());
            (self.words).extend(words(token).map(|it| it.as_bytes().into()));
            let class = Class::of(token.as_bytes());
            if class == Class::Number || class == Class::String && !token.starts_with('f') {
                keep(&mut self.literals, Some(token));
            }
            if class == Class::String {
                let inner = str::from_utf8(content(token.as_bytes())).unwrap_or_default();
                words(inner).for_each(|it| keep(&mut self.terms, Some(it)));
                for mark in inner.matches(|it| !is_in_word(it) && it != '\\') {
                    keep(&mut self.marks, Some(mark));
                }
            } else if class == Class::Name && token != "self" && !token.starts_with("assert") {
                keep(&mut self.terms, Some(token));
            }
            if (token == "raises" || token.contains("Raises")) && all.get(at + 1) == Some(&"(") {
                self.expect(&all[at + 2..]);
            }
        }
    }

    /// Reads the arguments of `pytest.raises` or `assertRaises`.
    fn expect(&mut self, arguments: &[&str]) {
        let class = arguments.iter().take_while(|it| !matches!(**it, "," | ")"));
        keep(&mut self.expected, class.clone().last().copied());
        if let [",", "match", "=", message, ..] | [",", message, ..] = arguments[class.count()..] {
            let is_string = Class::of(message.as_bytes()) == Class::String;
            keep(&mut self.messages, is_string.then_some(message));
        }
    }
}

fn keep(all: &mut Vec<String>, new: Option<&str>) {
    let fits = |new: &&str| new.len() <= MOST_BYTES && !new.contains('\n');
    let new = new.filter(|new| fits(new) && all.iter().all(|it| it != new));
    if all.len() < MOST_INGREDIENTS {
        all.extend(new.map(str::to_owned));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exceptions_messages_and_literals_are_found() {
        let source = "with pytest.raises(errors.Bad, match='too long'):\n    f(\"km\", 12)\n\
                      self.assertRaises(TypeError, f, None)";
        let hints = Hints::new(source, ["m.KeyError: 'mi'", "AssertionError: assert 1"]);
        assert_eq!(hints.expected, ["Bad", "TypeError"]);
        assert_eq!(hints.messages, ["'too long'"]);
        assert_eq!(hints.raised, ["KeyError"]);
        assert_eq!(hints.literals, ["'mi'", "1", "'too long'", "\"km\"", "12"]);
        assert!(hints.has(b"'km'") && hints.has(b"long") && !hints.has(b"short"));
    }
}
