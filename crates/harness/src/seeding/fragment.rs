//! A change within one line, as the shortest `find` and `replace` that make it.

use regraft_core::diff::differing;
use regraft_core::text::{is_word_byte, line_spans};
use regraft_subject::line_edit::{Action, LineEdit};

/// A fault file must not carry its subject's code.
const MOST_BYTES: usize = 40;

/// None if several lines differ, or no short fragment shows the difference.
pub(crate) fn substitution(old: &[u8], new: &[u8]) -> Option<LineEdit> {
    let [old, new] = [old, new].map(|it| Vec::from_iter(line_spans(it).map(|line| &it[line])));
    let (removed, added) = differing(&old, &new);
    let line = removed.start as u32 + 1;
    let ([old], [new]) = (&old[removed], &new[added]) else {
        return None;
    };
    let (find, replace) = unique_difference(old, new)?;
    let text = |bytes: &[u8]| {
        String::from_utf8(bytes.into())
            .ok()
            .filter(|it| it.len() <= MOST_BYTES)
    };
    let (find, replace) = (text(find)?, text(replace)?);
    Some(LineEdit {
        lines: line..=line,
        action: Action::Substitute { find, replace },
    })
}

/// What differs between two lines, widened to whole words and until it occurs once in `old`.
fn unique_difference<'a>(old: &'a [u8], new: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let (differs, _) = differing(old, new);
    let (mut head, mut tail) = (differs.start, old.len() - differs.end);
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
