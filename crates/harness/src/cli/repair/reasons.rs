//! How sure a repair is of a patch, and why, in words.

use regraft_search::Repair;

/// Below this, a patch is more likely wrong than right.
pub(super) const EVEN: f64 = 0.5;
const HIGH: f64 = 0.8;

/// As in `likely right (confidence 0.86): it changes nothing for passing tests`.
pub(super) fn judgement(repair: &Repair) -> String {
    let confidence = confidence(repair);
    let words = match confidence {
        HIGH.. => "likely right",
        EVEN.. => "more likely right than wrong",
        _ => "a guess",
    };
    format!(
        "{words} (confidence {confidence:.2}): {}",
        reasons(repair).join("; ")
    )
}

/// As it is shown, so that the words and `--min-confidence` agree with the figure.
pub(super) fn confidence(repair: &Repair) -> f64 {
    (100.0 * repair.standing.confidence).floor().min(99.0) / 100.0
}

pub(super) fn reasons(
    Repair {
        signs, standing, ..
    }: &Repair,
) -> Vec<String> {
    let mut reasons = Vec::new();
    let mut give = |applies: bool, reason: String| reasons.extend(applies.then_some(reason));
    let drift = signs.drift.unwrap_or_default();
    let (calls, variations) = (signs.calls, signs.variations);
    give(
        standing.mended > 1,
        format!("it mends {} failing tests", standing.mended),
    );
    give(signs.adds_case, "it adds a special case".into());
    give(signs.drops_behaviour, "it removes behaviour".into());
    give(
        drift.changed > 0,
        format!(
            "it changes the lines run by {} of {}",
            drift.changed,
            count(drift.compared, "passing test")
        ),
    );
    give(
        calls.differing() > 0,
        format!(
            "it changes the result of {} of {} in passing tests",
            calls.differing(),
            count(calls.compared, "call")
        ),
    );
    give(
        variations.broken > 0,
        format!(
            "it raises or hangs in {} of {} with varied arguments",
            variations.broken,
            count(variations.compared, "call")
        ),
    );
    give(
        signs.is_unpinned,
        "the tests also pass with the opposite edit, or without the edited code".into(),
    );
    let is_unchanged = drift.changed + calls.differing() == 0;
    give(
        is_unchanged,
        match (signs.drift, drift.compared + calls.compared) {
            (None, 0) => "it was not compared on the passing tests",
            (Some(_), 0) => "no quick passing test runs the edited code",
            _ => "it changes nothing for passing tests",
        }
        .into(),
    );
    let others = match standing.others {
        0 => "no other patch was found".into(),
        1 => "1 other patch also passes".into(),
        others => format!("{others} other patches also pass"),
    };
    let parting = standing
        .parting
        .iter()
        .map(|(function, value)| format!(", and they differ in `{function}` when `{value}`"));
    give(true, others + &String::from_iter(parting));
    reasons
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
