//! Reads the failing tests' source, for the words that a fix may need.

use std::path::Path;

use regraft_core::source::SourceFile;
use regraft_core::text::lossy_text;
use regraft_engine::Baseline;
use regraft_rewrite::Hints;

const MOST_TESTS: usize = 8;
/// Of one test. A table of parameters can be far longer, and mostly says nothing of the failure.
const MOST_BYTES: usize = 4000;

/// A stored baseline has only the class of each error, so a repeatable task uses no more.
pub(super) fn hints(baseline: &Baseline, root: &Path, is_repeatable: bool) -> Hints {
    let failures = Vec::from_iter(baseline.errors().take(MOST_TESTS));
    let errors = failures.iter().map(|&(_, error, _)| match is_repeatable {
        true => error.split(':').next().unwrap_or(error),
        false => error,
    });
    let sources = failures.iter().map(|&(id, ..)| {
        let (name, parameters) = id.split_once('[').unwrap_or((id, ""));
        source(name, root).unwrap_or_default() + "\n" + parameters
    });
    Hints::new(&Vec::from_iter(sources).join("\n"), errors)
}

/// The end of a test's function, which is named as pytest or unittest does.
fn source(id: &str, root: &Path) -> Option<String> {
    let (path, name) = match id.split_once("::") {
        Some((path, name)) => (path.to_owned(), name.replace("::", ".")),
        None => id.match_indices('.').rev().find_map(|(dot, _)| {
            let path = id[..dot].replace('.', "/") + ".py";
            (root.join(&path).is_file()).then(|| (path, id[dot + 1..].to_owned()))
        })?,
    };
    let file = SourceFile {
        bytes: fs_err::read(root.join(&path)).ok()?,
        path,
    };
    let structure = file.structure()?;
    let last = name.rsplit('.').next()?;
    let named = structure
        .statements()
        .iter()
        .enumerate()
        .filter(|it| it.1.name == last);
    // A method that is inherited has another class in its name.
    let (_, test) = named.max_by_key(|it| structure.qualified_name(it.0) == name)?;
    let text = &file.bytes[test.span.clone()];
    let lines = text.split_inclusive(|&it| it == b'\n').rev();
    let lengths = lines.scan(0, |sum, line| {
        Some(*sum + line.len()).inspect(|it| *sum = *it)
    });
    let kept = lengths.take_while(|&it| it <= MOST_BYTES).last()?;
    Some(lossy_text(&text[text.len() - kept..]).into_owned())
}
