//! Keeps what tests print, and the user's home folder, out of stored measurements.
//!
//! Stores are shared and published, and a failing assertion may show a password. The engines only
//! ask whether two errors are of one type, or are the same, so a type and a hash are enough.

use regraft_core::Result;
use serde::Serializer;

const HASH_MARK: &str = ": #";
const HASH_DIGITS: usize = 8;

/// `KeyError: 'password'` as `KeyError: #` and a hash. Redacting that again changes nothing.
pub(super) fn redacted(error: &str) -> String {
    let is_hash = |hash: &str| {
        hash.len() == HASH_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
    };
    let head = error.split(':').next().unwrap_or_default();
    // A command's errors are free text, which need not start with a type.
    let kind = if is_type_name(head) { head } else { "" };
    let hash = error
        .strip_prefix(kind)
        .and_then(|it| it.strip_prefix(HASH_MARK));
    if error.is_empty() || hash.is_some_and(is_hash) {
        return error.to_owned();
    }
    let hash = blake3::hash(error.as_bytes()).to_hex();
    format!("{kind}{HASH_MARK}{}", &hash[..HASH_DIGITS])
}

fn is_type_name(text: &str) -> bool {
    let name = text.rsplit('.').next().unwrap_or_default();
    name.starts_with(|first: char| first.is_ascii_uppercase())
        && (text.bytes()).all(|byte| byte.is_ascii_alphabetic() || b"._".contains(&byte))
}

/// Serialises a test's error, [`redacted`].
pub(super) fn error<S: Serializer>(error: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&redacted(error))
}

/// Serialises absolute paths with `~` for the home folder, and reads them back.
pub(super) mod paths {
    use std::path::{Path, PathBuf};

    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(
        paths: &[PathBuf],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let home = home();
        serializer.collect_seq(paths.iter().map(|path| moved(path, &home, Path::new("~"))))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<PathBuf>, D::Error> {
        let (paths, home) = (Vec::<PathBuf>::deserialize(deserializer)?, home());
        Ok(Vec::from_iter(
            paths.iter().map(|path| moved(path, Path::new("~"), &home)),
        ))
    }

    fn home() -> PathBuf {
        std::env::home_dir().unwrap_or_else(|| "~".into())
    }

    fn moved(path: &Path, from: &Path, to: &Path) -> PathBuf {
        (path.strip_prefix(from)).map_or_else(|_| path.to_owned(), |rest| to.join(rest))
    }
}

#[cfg(test)]
mod tests {
    use super::redacted;

    #[test]
    fn only_a_type_is_kept_and_errors_stay_distinct() {
        for (error, start) in [
            ("AssertionError: 'hunter2' != ''", "AssertionError: #"),
            ("java.io.IOException: hunter2", "java.io.IOException: #"),
            ("hunter2: wrong password", ": #"),
            ("expected hunter2", ": #"),
        ] {
            let stored = redacted(error);
            assert!(stored.starts_with(start) && !stored.contains("hunter"));
            assert_eq!(redacted(&stored), stored);
            assert_ne!(redacted(&format!("{error}!")), stored);
        }
    }
}
