//! Named numbers in what tests print.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::bytes::Regex;

/// The number must end where a word would, so `1,024` and `1.2.3` are not taken for 1 and 1.2.
static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    let name = r"[A-Za-z_]\w*";
    let number = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?";
    let pattern = format!(r"(?-u)({name})[ \t]*[:=][ \t]*({number})(?:[\s;)}}]|,\D|$)");
    Regex::new(&pattern).expect("the pattern is valid")
});

/// Every `NAME: NUMBER` and `NAME=NUMBER` in the output. The last of a name wins.
pub(crate) fn printed_values(output: &[u8]) -> BTreeMap<String, f64> {
    let (mut values, mut start) = (BTreeMap::new(), 0);
    while let Some(found) = VALUE.captures_at(output, start) {
        let [name, value] = found.extract().1.map(String::from_utf8_lossy);
        values.extend(number(&value).map(|value| (name.into_owned(), value)));
        // What ended the number may begin the next name.
        start = found.get(2).map_or(output.len(), |value| value.end());
    }
    values
}

/// The finite number that `text` spells, if any.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|it: &f64| it.is_finite())
}
