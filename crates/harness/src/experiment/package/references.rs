//! The values of matrices, faults and subjects that name a user's files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use regraft_subject::yaml::Node;
use regraft_technique::python_sources;

/// A path inside a value.
pub(super) struct Reference {
    /// As it is written.
    pub(super) path: String,
    /// What follows it in the value, such as `:Annealing`.
    pub(super) suffix: String,
    /// The file or folder that it leads to.
    pub(super) target: PathBuf,
    /// What must be copied: the target, or files in or beside it.
    pub(super) files: Vec<PathBuf>,
}

impl Reference {
    /// None unless `path`, from the file of `node`, leads to something.
    fn new(node: &Node, path: &str, suffix: &str) -> Option<Self> {
        let target = match (path.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => Path::new(".").join(node.folder()).join(path),
        };
        let (path, suffix) = (path.to_owned(), suffix.to_owned());
        target.exists().then(|| Self {
            path,
            suffix,
            files: vec![target.clone()],
            target,
        })
    }

    fn whole(node: &Node) -> Option<Self> {
        Self::new(node, node.word().ok()?, "")
    }

    /// The folder at the start of a glob, and none of its files yet.
    fn folder_of_glob(node: &Node, pattern: &str) -> Option<Self> {
        let fixed = &pattern[..pattern.find(['*', '?', '[', '{'])?];
        let (folder, rest) = fixed.rfind('/').map_or((".", pattern), |at| {
            (&pattern[..at.max(1)], &pattern[at + 1..])
        });
        Some(Self {
            files: Vec::new(),
            ..Self::new(node, folder, &format!("/{rest}"))?
        })
    }
}

/// `patches` are the files of every row of patches.
pub(super) fn in_matrix(
    keys: &[&str],
    node: &Node,
    patches: &[PathBuf],
) -> Result<Option<Reference>> {
    let Ok(word) = node.word() else {
        return Ok(None);
    };
    Ok(match keys {
        _ if keys.contains(&"parameters") => None,
        ["published" | "labels"] | ["algorithms", "model", "prompt"] => Reference::whole(node),
        // An absolute word is a program of the machine's, unless it lies beside the matrix.
        ["algorithms", "command"] => {
            Reference::whole(node).filter(|it| it.target.is_file() && is_own(node, it))
        }
        ["algorithms", "patches"] => Reference::folder_of_glob(node, word)
            .or_else(|| Reference::whole(node))
            .map(|folder| {
                let real = folder.target.canonicalize().unwrap_or_default();
                let is_inside = |it: &&PathBuf| {
                    it.parent()
                        .and_then(|it| it.canonicalize().ok())
                        .is_some_and(|it| it.starts_with(&real))
                };
                let files = folder
                    .files
                    .iter()
                    .chain(patches.iter().filter(is_inside))
                    .cloned()
                    .collect();
                Reference { files, ..folder }
            }),
        [_, .., "python"] => match word
            .rsplit_once(':')
            .and_then(|(file, name)| Reference::new(node, file.trim(), &format!(":{name}")))
        {
            Some(file) => Some(Reference {
                files: python_sources(&file.target)?,
                ..file
            }),
            None => None,
        },
        _ => None,
    })
}

fn is_own(node: &Node, reference: &Reference) -> bool {
    let folder = Path::new(".").join(node.folder()).canonicalize();
    !reference.path.starts_with('/') || folder.is_ok_and(|it| reference.target.starts_with(it))
}

/// In a fault or a subject.
pub(super) fn in_fault(keys: &[&str], node: &Node) -> Option<Reference> {
    match keys {
        ["subject" | "diff" | "fix"] | [.., "source" | "fix", "path"] | [.., "weights", "csv"] => {
            Reference::whole(node)
        }
        ["held_out", "files" | "args" | "command"] => held_out(node, keys[1] == "command"),
        _ => None,
    }
}

/// Held-out tests may lie beside the fault's file, where a word names them as a runner would.
fn held_out(node: &Node, is_command: bool) -> Option<Reference> {
    let word = node
        .word()
        .ok()
        .filter(|it| !(is_command && it.starts_with('/')))?;
    let is_test = |it: &Reference| {
        let places = [&it.target, &Path::new(".").join(node.folder())]
            .map(|it| it.canonicalize().unwrap_or_default());
        !places[1].starts_with(&places[0])
    };
    let path = word.split("::").next()?;
    if let Some(found) = Reference::new(node, path, &word[path.len()..]) {
        return Some(found).filter(is_test);
    }
    // A glob, a module or a line for a shell is not rewritten, so it leads to its files from here.
    let mut here = Reference::folder_of_glob(node, word)
        .or_else(|| Reference::new(node, ".", &format!("/{word}")))?;
    let folder = glob::Pattern::escape(&here.target.to_string_lossy());
    let module = PathBuf::from_iter(word.split('.'));
    let modules = module
        .ancestors()
        .map(|it| format!("{}.py", it.display()))
        .chain([module.display().to_string()]);
    let names = shlex::split(word)
        .into_iter()
        .flatten()
        .chain(modules)
        .filter(|it| !it.starts_with('/'));
    let named = names
        .filter_map(|it| Reference::new(node, &it, ""))
        .filter(is_test)
        .map(|it| it.target);
    let matching = glob::glob(&format!("{folder}{}", here.suffix))
        .into_iter()
        .flatten()
        .flatten();
    here.files = named.chain(matching).collect();
    (!here.files.is_empty()).then_some(here)
}
