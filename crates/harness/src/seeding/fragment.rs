//! A change within one line, as the shortest `find` and `replace` that make it.

use std::fmt;

use regraft_core::source::SourceFile;
use regraft_core::source::{Level, PointId};

use super::files::quoted;
use super::outline::{Outline, is_word_byte, program};

/// A fault file must not carry its subject's code.
const MOST_BYTES: usize = 40;

pub(super) struct Fragment {
    line: u32,
    find: String,
    replace: String,
}

impl Fragment {
    /// None if several lines differ, or no short fragment shows the difference.
    pub(super) fn new(original: &Outline, changed: &[u8]) -> Option<Self> {
        let path = original.file().path.clone();
        let changed = program(
            &SourceFile {
                path,
                bytes: changed.to_vec(),
            },
            Level::Line,
        )
        .ok()?;
        let new = |line: u32| changed.text(PointId::new(line as usize - 1));
        let count =
            Some(original.line_count()).filter(|&it| it as usize == changed.points().len())?;
        let [line] = Vec::from_iter((1..=count).filter(|&it| original.line(it) != new(it)))[..]
        else {
            return None;
        };
        let (find, replace) = unique_difference(original.line(line), new(line))?;
        let text = |bytes: &[u8]| {
            let text = str::from_utf8(bytes)
                .ok()
                .filter(|it| it.len() <= MOST_BYTES);
            text.map(String::from)
        };
        Some(Self {
            line,
            find: text(find)?,
            replace: text(replace)?,
        })
    }
}

impl fmt::Display for Fragment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (find, replace) = (quoted(&self.find), quoted(&self.replace));
        write!(out, "line: {}, find: {find}, replace: {replace}", self.line)
    }
}

/// What differs between two lines, widened to whole words and until it occurs once in `old`.
fn unique_difference<'a>(old: &'a [u8], new: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let mut head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let mut tail = ends.take_while(|(a, b)| a == b).count();
    let splits_word = |line: &[u8], at: usize| {
        at > 0
            && line
                .get(at - 1..=at)
                .is_some_and(|pair| pair.iter().all(is_word_byte))
    };
    while old.len() - head - tail <= MOST_BYTES {
        let (find, replace) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
        let is_unique = || old.windows(find.len()).filter(|it| *it == find).count() == 1;
        if splits_word(old, head) || splits_word(new, head) {
            head -= 1;
        } else if splits_word(old, old.len() - tail) || splits_word(new, new.len() - tail) {
            tail -= 1;
        } else if !find.trim_ascii().is_empty() && is_unique() {
            return Some((find, replace));
        } else if tail > 0 {
            tail -= 1;
        } else {
            head = head.checked_sub(1)?;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fragment_is_whole_words_that_occur_once() {
        for (old, new, find, replace) in [
            ("if a <= b:", "if a < b:", "=", ""),
            ("f(width, é)", "f(wide, é)", "width", "wide"),
            ("x = a + b + c", "x = a + b - c", "+ c", "- c"),
            ("y = n * n", "y = n * m", " n", " m"),
            ("if done:", "if not done:", "done", "not done"),
        ] {
            let (found, put) = unique_difference(old.as_bytes(), new.as_bytes()).unwrap();
            let [found, put] = [found, put].map(|it| str::from_utf8(it).unwrap());
            assert_eq!(
                (old.matches(found).count(), &*old.replace(found, put)),
                (1, new)
            );
            assert!(
                found.ends_with(find) && put.ends_with(replace),
                "{found:?} to {put:?}"
            );
            assert!(found.len() <= find.len() + 1);
        }
    }
}
