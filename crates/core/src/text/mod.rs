//! Lines and words of text in any encoding.

pub mod endings;
mod lines;
mod words;

pub use lines::{BYTE_ORDER_MARK, Lines, line_spans};
pub use words::{has_word, identifiers, is_in_word, words};
