//! How easily one name is written for another.

const OPPOSITES: [[&str; 2]; 20] = [
    ["start", "end"],
    ["start", "stop"],
    ["begin", "end"],
    ["first", "last"],
    ["left", "right"],
    ["lo", "hi"],
    ["low", "high"],
    ["lower", "upper"],
    ["min", "max"],
    ["width", "height"],
    ["row", "col"],
    ["src", "dst"],
    ["source", "target"],
    ["key", "value"],
    ["old", "new"],
    ["prev", "next"],
    ["head", "tail"],
    ["in", "out"],
    ["before", "after"],
    ["top", "bottom"],
];

/// From 0, for names with nothing in common, to 1.
pub(crate) fn similarity(one: &str, other: &str) -> f32 {
    let [one, other] = [one, other].map(|name| name.strip_prefix("self.").unwrap_or(name));
    if one.is_empty() || other.is_empty() {
        return 0.0;
    }
    if one != other && one.len() == 1 && other.len() == 1 {
        let are_neighbours = one.as_bytes()[0].abs_diff(other.as_bytes()[0]) <= 2;
        return if are_neighbours { 0.6 } else { 0.2 };
    }
    shared_words(one, other).max(shared_ends(one.as_bytes(), other.as_bytes()))
}

fn shared_words(one: &str, other: &str) -> f32 {
    let (one, other) = (words(one), words(other));
    let worth = |word: &&str| {
        let has = |wanted: &str| other.iter().any(|it| it.eq_ignore_ascii_case(wanted));
        let opposes = |&[a, b]: &[&str; 2]| (*word == a && has(b)) || (*word == b && has(a));
        match has(word) {
            true => 1.0,
            false if OPPOSITES.iter().any(opposes) => 0.8,
            false => 0.0,
        }
    };
    (2.0 * one.iter().map(worth).sum::<f32>() / (one.len() + other.len()).max(1) as f32).min(1.0)
}

/// The share of two names that a common beginning and ending cover, as after a typing slip.
fn shared_ends(one: &[u8], other: &[u8]) -> f32 {
    let agree = |(a, b): &(&u8, &u8)| a.eq_ignore_ascii_case(b);
    let prefix = one.iter().zip(other).take_while(agree).count();
    let suffix = (one[prefix..].iter().rev().zip(other[prefix..].iter().rev()))
        .take_while(agree)
        .count();
    match prefix + suffix {
        0 | 1 => 0.0,
        shared => 2.0 * shared as f32 / (one.len() + other.len()) as f32,
    }
}

/// Splits `snake_case` and `camelCase`.
fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut rest in name.split(|c: char| !c.is_alphanumeric()) {
        let is_hump = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
        while let Some(hump) = rest.as_bytes().windows(2).position(is_hump) {
            words.push(&rest[..=hump]);
            rest = &rest[hump + 1..];
        }
        words.extend(Some(rest).filter(|word| !word.is_empty()));
    }
    words
}

#[cfg(test)]
mod tests {
    use super::similarity;

    #[test]
    fn related_names_are_more_alike_than_unrelated_ones() {
        let related = [
            ("min_width", "max_width"),
            ("lenght", "length"),
            ("itemCount", "count"),
            ("self.size", "size"),
            ("i", "j"),
            ("start", "end"),
        ];
        for (one, other) in related {
            assert!(similarity(one, other) >= 0.6, "{one} {other}");
            assert!(similarity(one, "buffer") < 0.2, "{one}");
        }
    }
}
