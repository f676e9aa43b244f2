//! The names of settings, as users type them.

use regraft_core::{Error, Result};

/// Gives an enum `Display`, `FromStr` and the conversions that serde needs, from one table.
macro_rules! named {
    ($setting:ident, $noun:literal, $($variant:ident => $name:literal),+) => {
        impl std::fmt::Display for $setting {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(match self {
                    $(Self::$variant => $name),+
                })
            }
        }

        impl std::str::FromStr for $setting {
            type Err = regraft_core::Error;

            fn from_str(name: &str) -> regraft_core::Result<Self> {
                crate::names::look_up($noun, name, &[$(($name, Self::$variant)),+])
            }
        }

        impl TryFrom<String> for $setting {
            type Error = regraft_core::Error;

            fn try_from(name: String) -> regraft_core::Result<Self> {
                name.parse()
            }
        }

        impl From<$setting> for String {
            fn from(setting: $setting) -> Self {
                setting.to_string()
            }
        }
    };
}
pub(crate) use named;

/// Letter case, hyphens and underscores do not count.
pub(crate) fn look_up<T: Copy>(noun: &str, name: &str, table: &[(&str, T)]) -> Result<T> {
    let plain = |name: &str| name.trim().replace(['-', '_'], "").to_lowercase();
    let found = table.iter().find(|(known, _)| plain(known) == plain(name));
    found.map(|(_, value)| *value).ok_or_else(|| {
        let known: Vec<_> = table.iter().map(|(known, _)| *known).collect();
        let known = known.join(", ");
        Error::Input(format!("unknown {noun} `{name}`; use one of {known}"))
    })
}

#[cfg(test)]
mod tests {
    use crate::{CoverageModel, Formula, TieBreak};

    #[test]
    fn names_are_read_in_any_spelling_and_written_in_one() {
        let typed = r#"["DStar", "AVERAGE", "Not-Missing"]"#;
        let read: (Formula, TieBreak, CoverageModel) = serde_json::from_str(typed).unwrap();
        let written = serde_json::to_string(&read).unwrap();
        assert_eq!(written, r#"["dstar","average","not_missing"]"#);
    }

    #[test]
    fn an_unknown_name_is_told_the_known_ones() {
        assert_eq!(
            "mean".parse::<TieBreak>().unwrap_err().to_string(),
            "unknown tie-break `mean`; use one of max, min, average"
        );
    }
}
