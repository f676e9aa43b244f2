//! Inserting text, and following the offsets that it moves.

use std::ops::Range;

/// `bytes` with each text at its offset. Texts at the same offset keep their order.
pub(super) fn inserted(bytes: &[u8], mut insertions: Vec<(usize, impl AsRef<[u8]>)>) -> Vec<u8> {
    insertions.sort_by_key(|&(offset, _)| offset);
    let (mut out, mut copied) = (Vec::new(), 0);
    for (offset, text) in insertions {
        out.extend_from_slice(&bytes[copied..offset]);
        out.extend_from_slice(text.as_ref());
        copied = offset;
    }
    out.extend_from_slice(&bytes[copied..]);
    out
}

/// The same bytes in a text where they stand `shift` bytes later.
pub(super) fn shifted(range: Range<usize>, shift: isize) -> Range<usize> {
    range.start.wrapping_add_signed(shift)..range.end.wrapping_add_signed(shift)
}
