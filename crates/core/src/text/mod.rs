//! Lines and words of text in any encoding.

pub mod endings;
mod lines;
mod words;

pub use lines::without_mark;
pub use lines::{Lines, line_spans, lossy_text};
pub use words::{has_word, identifiers, is_in_word, is_word_byte, words, words_and_marks};
