//! Numbers and names as people read them.

use crate::stats::Estimate;

/// Stands for a value that does not exist.
pub(crate) const BLANK: &str = "-";

/// Follows the name of a row that does not repeat exactly.
pub(crate) const INEXACT: &str = "†";

pub(crate) type Format = fn(f64) -> String;

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}", share * 100.0)
}

/// About three significant digits, and never an exponent.
pub(crate) fn amount(value: f64) -> String {
    match value.abs() {
        f64::INFINITY => "∞".to_owned(),
        0.0 => "0".to_owned(),
        ..0.0005 => "<0.001".to_owned(),
        ..0.1 => format!("{value:.3}"),
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

/// Three significant digits however small the value, and all the digits of a whole number.
pub(crate) fn significant(value: f64) -> String {
    let decimals = match value.fract() {
        0.0 => 0.0,
        _ => 2.0 - value.abs().log10().floor(),
    };
    format!("{value:.*}", decimals.clamp(0.0, 12.0) as usize)
}

/// A number that is often whole, such as a median of counts.
pub(crate) fn tenths(value: f64) -> String {
    format!("{value:.1}").trim_end_matches(".0").to_owned()
}

pub(crate) fn hundredths(value: f64) -> String {
    format!("{value:.2}")
}

pub(crate) fn p_value(p: f64) -> String {
    if p < 0.001 {
        "<0.001".to_owned()
    } else {
        format!("{p:.3}")
    }
}

pub(crate) fn count(count: Option<u64>) -> String {
    count.map_or_else(|| BLANK.to_owned(), |it| it.to_string())
}

pub(crate) fn optional(value: Option<f64>, format: Format) -> String {
    value.map_or_else(|| BLANK.to_owned(), format)
}

/// `value [low, high]`, or the value alone if it is exact.
pub(crate) fn estimate(estimate: Option<Estimate>, format: Format) -> String {
    let Some(Estimate { value, interval }) = estimate else {
        return BLANK.to_owned();
    };
    match interval {
        Some((low, high)) if low == high => format(value),
        Some((low, high)) => format!("{} [{}, {}]", format(value), format(low), format(high)),
        None => format!("{} [?]", format(value)),
    }
}

/// `1 fault`, or `1,200 faults`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", thousands(count))
}

pub(crate) fn thousands(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// `a, b and c`, with a count in place of the end of a long list. Semicolons part names that have commas.
pub(crate) fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    const SHOWN: usize = 6;
    let mut names = Vec::from_iter(names.into_iter().map(|it| it.as_ref().to_owned()));
    if names.len() > SHOWN {
        let others = names.drain(SHOWN - 1..).count();
        names.push(format!("{others} others"));
    }
    let has_comma = names.iter().any(|it| it.contains(',') && !it.contains('“'));
    let (comma, and) = if has_comma {
        ("; ", "; and ")
    } else {
        (", ", " and ")
    };
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{}{and}{last}", rest.join(comma)),
        _ => names.concat(),
    }
}

/// `p = 0.031`, or `p < 0.001`.
pub(crate) fn p_is(p: f64) -> String {
    match p_value(p).strip_prefix('<') {
        Some(bound) => format!("p < {bound}"),
        None => format!("p = {}", p_value(p)),
    }
}

/// Blanks the characters that would break a line, steer a terminal or make XML invalid.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// A fitness's name with its unit.
pub(crate) fn fitness(name: &str) -> String {
    match name {
        "tests" => "failing tests".to_owned(),
        "time" => "time (s)".to_owned(),
        "memory" | "size" => format!("{name} (bytes)"),
        other => other.to_owned(),
    }
}
