//! No two modules with one parent depend on each other, directly or through further siblings.
//!
//! A module depends on a sibling if it, or a module inside it, imports from that sibling or from a
//! module inside that. A name that a parent only passes on counts for the module that defines it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The segments of a path from a crate's root.
type Segments = Vec<String>;
/// By module, what it imports from its own crate.
type Imports = BTreeMap<Segments, Vec<Segments>>;

#[test]
fn no_modules_import_each_other() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut found = Vec::new();
    for entry in crates.read_dir().unwrap().map(Result::unwrap) {
        let mut sources = BTreeMap::new();
        read_module(&entry.path().join("src"), Segments::new(), &mut sources);
        let name = entry.file_name().into_string().unwrap();
        found.extend(cycles(&sources).iter().map(|it| format!("{name}: {it}")));
    }
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn a_cycle_is_found_through_inner_modules_and_a_parents_exports() {
    let with = |last: &str| {
        let sources = [
            ("", "pub use a::{inner::{A, B}};"),
            ("a", ""),
            ("a::inner", "use super::super::b::{self, C};"),
            ("b", "use std::fs;\nuse crate::c::D;"),
            ("c", last),
        ];
        let sources = sources.map(|(module, text)| (segments(module), text.to_owned()));
        cycles(&sources.into())
    };
    assert_eq!(with("use crate::B;"), ["a, b, c"]);
    assert_eq!(with("// use crate::B;"), [""; 0]);
}

/// Reads a module and those that it declares. Tests may import what they like.
fn read_module(src: &Path, module: Segments, sources: &mut BTreeMap<Segments, String>) {
    let path = src.join(module.join("/"));
    let files = [
        path.join("lib.rs"),
        path.join("mod.rs"),
        path.with_extension("rs"),
    ];
    let Some(text) = files.iter().find_map(|it| std::fs::read_to_string(it).ok()) else {
        return;
    };
    let text = text.replace("\r\n", "\n");
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let text = text.replace("#[cfg(test)]\nmod ", "// ");
    for child in statements(&text, "mod") {
        read_module(src, [&module[..], &[child]].concat(), sources);
    }
    sources.insert(module, text);
}

/// What follows `keyword` in each statement that starts a line with it, up to the semicolon.
fn statements(text: &str, keyword: &str) -> Vec<String> {
    let text = format!("\n{text}");
    let found = text.match_indices('\n').filter_map(|(at, _)| {
        let mut rest = text[at + 1..].trim_start_matches(' ');
        if rest.starts_with("pub") {
            rest = rest.split_once(' ')?.1;
        }
        let rest = rest.strip_prefix(keyword)?.strip_prefix(' ')?;
        Some(rest.split_once(';')?.0.to_owned())
    });
    found.collect()
}

fn segments(path: &str) -> Segments {
    let parts = path
        .split("::")
        .filter_map(|it| it.split_whitespace().next());
    parts.map(String::from).collect()
}

/// Each path in a tree such as `a::{b, c::{d, e}}`.
fn flatten(tree: &str) -> Vec<Segments> {
    let (mut paths, mut prefixes) = (Vec::new(), Vec::new());
    for piece in tree.split_inclusive(['{', ',', '}']) {
        let path = segments(piece.trim_end_matches(['{', ',', '}']));
        if piece.ends_with('{') {
            prefixes.push(path);
        } else if !path.is_empty() {
            paths.push([prefixes.concat(), path].concat());
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

fn imports(sources: &BTreeMap<Segments, String>) -> Imports {
    let from_root = |module: &Segments, path: Segments| {
        let child = [&module[..], &path[..1]].concat();
        let is_own =
            ["crate", "super", "self"].contains(&&*path[0]) || sources.contains_key(&child);
        let mut whole = module.clone();
        for segment in path {
            match &*segment {
                "crate" => whole.clear(),
                "super" => drop(whole.pop()),
                "self" => {}
                _ => whole.push(segment),
            }
        }
        is_own.then_some(whole)
    };
    let imports = sources.iter().map(|(module, text)| {
        let trees = statements(text, "use");
        let paths = trees.iter().flat_map(|tree| flatten(tree));
        (
            module.clone(),
            paths.filter_map(|it| from_root(module, it)).collect(),
        )
    });
    imports.collect()
}

/// The module that defines what `path` names.
fn home<'a>(path: &'a [String], imports: &'a Imports) -> &'a [String] {
    let mut lengths = (0..=path.len()).rev();
    let length = lengths
        .find(|&it| imports.contains_key(&path[..it]))
        .unwrap();
    let (module, name) = (&path[..length], path.get(length));
    let mut passed_on = imports[module].iter();
    (passed_on.find(|it| it.last() == name && *it != path)).map_or(module, |it| home(it, imports))
}

/// Each group of siblings that all depend on one another.
fn cycles(sources: &BTreeMap<Segments, String>) -> Vec<String> {
    let (imports, mut uses) = (imports(sources), BTreeSet::new());
    for (user, paths) in &imports {
        for used in paths.iter().map(|path| home(path, &imports)) {
            if let Some(fork) = user.iter().zip(used).position(|(one, other)| one != other) {
                uses.insert((&user[..=fork], &used[..=fork]));
            }
        }
    }
    // Warshall's algorithm adds the indirect uses.
    for middle in imports.keys().map(Vec::as_slice) {
        let from = Vec::from_iter(uses.iter().filter(|it| it.1 == middle).map(|it| it.0));
        let to = Vec::from_iter(uses.iter().filter(|it| it.0 == middle).map(|it| it.1));
        uses.extend(
            from.iter()
                .flat_map(|&one| to.iter().map(move |&other| (one, other))),
        );
    }
    let groups = imports.keys().map(|module| {
        let mutual = uses
            .iter()
            .filter(|&&(user, used)| user == module && uses.contains(&(used, user)));
        Vec::from_iter(mutual.map(|(_, used)| used.join("::"))).join(", ")
    });
    Vec::from_iter(BTreeSet::from_iter(groups.filter(|it| !it.is_empty())))
}
