//! A user's name for some tests, in pytest's or unittest's way of writing it.

use std::path::Path;

/// A test, all the cases of a parametrised one, or a class, module or folder of tests.
#[derive(Debug)]
pub(super) struct TestName {
    text: String,
    parts: Vec<String>,
    parameters: Option<String>,
    /// How many of the parts are folders above a file. A runner's ids may start below those.
    folders: usize,
}

impl TestName {
    /// A path in `text` starts at `root`.
    pub(super) fn new(text: &str, root: &Path) -> Self {
        let text = text.trim();
        let (name, parameters) = split_parameters(text);
        // unittest prints `test_a (module.Class.test_a)`, and before 3.11 `test_a (module.Class)`.
        let name = match name.split_once(" (") {
            Some((method, rest)) => {
                let owner = rest.split(')').next().unwrap_or(rest);
                let suffix = format!(".{method}");
                format!("{}{suffix}", owner.strip_suffix(&suffix).unwrap_or(owner))
            }
            None => name.to_owned(),
        };
        let file = name.split("::").next().unwrap_or_default();
        let is_file = root.join(file).is_file();
        let folders = file.rsplit_once('/').filter(|_| is_file);
        Self {
            text: text.to_owned(),
            parts: parts(&name).map(String::from).collect(),
            parameters: parameters.map(String::from),
            folders: folders.map_or(0, |(folders, _)| parts(folders).count()),
        }
    }

    /// Whether it names the test with this id.
    pub(super) fn covers(&self, id: &str) -> bool {
        let (name, parameters) = split_parameters(id);
        // The second test with an id has `#2` after it.
        let id_parts = Vec::from_iter(parts(name.split('#').next().unwrap_or(name)));
        let is_inside = !self.parts.is_empty()
            && (id_parts.windows(self.parts.len())).any(|it| it == self.parts);
        let starts_below = (1..=self.folders).any(|skipped| {
            let own = &self.parts[skipped..];
            id_parts.get(..own.len()).is_some_and(|it| it == own)
        });
        let wanted = self.parameters.as_deref();
        id == self.text
            || (is_inside || starts_below) && wanted.is_none_or(|_| wanted == parameters)
    }
}

fn split_parameters(id: &str) -> (&str, Option<&str>) {
    match id.split_once('[') {
        Some((name, parameters)) => (name, Some(parameters)),
        None => (id, None),
    }
}

fn parts(name: &str) -> impl Iterator<Item = &str> {
    let pieces = name.split(['/', ':']);
    let pieces = pieces.flat_map(|it| it.strip_suffix(".py").unwrap_or(it).split('.'));
    pieces.filter(|it| !it.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_runners_spelling_names_a_test() {
        let root = tempfile::tempdir().unwrap();
        fs_err::create_dir(root.path().join("tests")).unwrap();
        fs_err::write(root.path().join("tests/test_a.py"), "").unwrap();
        let covers = |name, id| TestName::new(name, root.path()).covers(id);
        for id in ["tests/test_a.py::T::test_b[1.5]", "tests.test_a.T.test_b"] {
            for name in [
                id,
                "./tests/",
                "tests/test_a.py",
                "tests/test_a.py::T",
                "tests.test_a.T.test_b",
                "test_b (tests.test_a.T.test_b)",
                "test_b (tests.test_a.T)",
                "test_b",
            ] {
                assert!(covers(name, id), "{name} {id}");
            }
            for name in ["", "test", "test_b[1]", "test_a.py::U", "other/test_a.py"] {
                assert!(!covers(name, id), "{name} {id}");
            }
        }
        assert!(covers("test_b[1.5]", "test_a.py::test_b[1.5]"));
        assert!(covers("tests/test_a.py::T", "test_a.T.test_b"));
        assert!(!covers("tests/test_a.py", "other/test_a.py::test_b"));
    }
}
