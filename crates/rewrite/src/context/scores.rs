//! Arithmetic on likelihoods.

/// The best `count` of some scored choices. Scores fall with rank, so that a crowd of equal
/// choices does not outweigh a family that has few.
pub(crate) fn shortlist<T>(
    choices: impl IntoIterator<Item = (T, f32)>,
    count: usize,
) -> Vec<(T, f32)> {
    let mut choices = Vec::from_iter(choices);
    choices.sort_by(|one, other| other.1.total_cmp(&one.1));
    choices.truncate(count);
    for (rank, (_, score)) in choices.iter_mut().enumerate() {
        *score /= 1.0 + rank as f32 / count as f32;
    }
    choices
}

/// As [`shortlist`], for choices that are yet to be scored.
pub(crate) fn best<T: Copy>(
    choices: impl Iterator<Item = T>,
    count: usize,
    score: impl Fn(T) -> f32,
) -> Vec<(T, f32)> {
    shortlist(choices.map(|it| (it, score(it))), count)
}

/// A factor of a likelihood that is 1 unless `applies`.
pub(crate) fn factor(applies: bool, factor: f32) -> f32 {
    if applies { factor } else { 1.0 }
}
