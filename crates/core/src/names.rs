//! The names of an enum's values, as users type them.
//!
//! strum spells them. Letter case, hyphens and underscores do not count in what is typed.

use std::fmt::Display;

use strum::VariantArray;

use crate::{Error, Result};

/// Gives `FromStr`, and the conversion for `#[serde(try_from = "String")]`, to an enum that derives
/// strum's `Display` and `VariantArray`. After it come what a message calls it, and any aliases.
#[macro_export]
#[doc(hidden)]
macro_rules! named {
    ($enum:ident, $noun:literal $(, $alias:literal => $variant:ident)*) => {
        impl std::str::FromStr for $enum {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<Self> {
                $crate::names::look_up($noun, name, &[$(($alias, Self::$variant)),*])
            }
        }

        impl TryFrom<String> for $enum {
            type Error = $crate::Error;

            fn try_from(name: String) -> $crate::Result<Self> {
                name.parse()
            }
        }
    };
}

/// The value that has this name or alias, or an error that lists the names.
pub fn look_up<T>(noun: &str, name: &str, aliases: &[(&str, T)]) -> Result<T>
where
    T: Copy + Display + VariantArray,
{
    let plain = |name: &str| name.trim().replace(['-', '_'], "").to_lowercase();
    let own = T::VARIANTS.iter().map(|it| (it.to_string(), *it));
    let mut all = own.chain(aliases.iter().map(|&(alias, it)| (alias.to_owned(), it)));
    let found = all.find(|(known, _)| plain(known) == plain(name));
    found.map(|(_, value)| value).ok_or_else(|| {
        let mut known = Vec::from_iter(T::VARIANTS.iter().map(|it| format!("`{it}`")));
        let last = known.pop().unwrap_or_default();
        let known = known.join(", ");
        Error::Input(format!("unknown {noun} `{name}`; use {known} or {last}"))
    })
}
