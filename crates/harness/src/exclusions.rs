//! Names the tests that a baseline does not trust.

use regraft_engine::Exclusion;

/// The first few tests that are kept out of the verdicts, a line each.
pub(crate) fn exclusions<'a>(tests: impl IntoIterator<Item = (&'a String, &'a String)>) -> String {
    const SHOWN: usize = 10;
    let mut tests = Vec::from_iter(tests);
    // Skipped tests are the most numerous and the least surprising.
    tests.sort_by_key(|(_, reason)| reason.parse() == Ok(Exclusion::Skipped));
    let lines = tests.iter().take(SHOWN);
    let mut text: String = lines
        .map(|(id, why)| format!("\n  left out: {id} {why}"))
        .collect();
    if tests.len() > SHOWN {
        text += &format!("\n  and {} more", tests.len() - SHOWN);
    }
    text
}

/// Takes the text of [`exclusions`], and says nothing if that is empty.
pub(crate) fn warn_of_exclusions(left_out: &str) {
    if !left_out.is_empty() {
        tracing::warn!("some tests take no part:{left_out}");
    }
}
