//! The words of some code, found without parsing it.

pub fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The same in any encoding, where every byte outside ASCII may be part of a letter.
pub fn is_word_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii()
}

/// Each word of a line, and each other byte that is not a space or a tab.
pub fn words_and_marks(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let pieces = line.chunk_by(|one, other| is_word_byte(one) && is_word_byte(other));
    pieces.filter(|piece| !matches!(piece, [b' ' | b'\t']))
}

/// The names, keywords and numbers of some code, with those in its strings and comments.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it| !is_in_word(it))
        .filter(|word| !word.is_empty())
}

/// Whether `word`, which may end in a bracket, occurs other than inside a longer name.
pub fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(start, _)| {
        let runs_on =
            word.ends_with(is_in_word) && text[start + word.len()..].starts_with(is_in_word);
        !runs_on && !text[..start].ends_with(is_in_word)
    })
}

/// The words of some source in any language and encoding, strings and comments included, each with
/// whether a dot precedes it.
pub fn identifiers(text: &[u8]) -> impl Iterator<Item = (&[u8], bool)> {
    let mut follows_dot = false;
    let runs = text.chunk_by(move |one, other| is_word_byte(one) == is_word_byte(other));
    runs.filter_map(move |run| {
        let is_attribute = std::mem::replace(&mut follows_dot, run.ends_with(b"."));
        is_word_byte(&run[0]).then_some((run, is_attribute))
    })
}
