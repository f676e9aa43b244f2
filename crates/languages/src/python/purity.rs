//! Modules that have no means to read a file, a clock, a process or a network.

use regraft_core::text::identifiers;
use ruff_python_ast::Stmt;

use super::blocks::blocks;
use super::parse::parse;

/// Modules of the standard library that only compute, or run tests.
const PURE_MODULES: &str = "__future__ abc array bisect cmath collections copy dataclasses decimal \
    enum fractions functools heapq itertools json math numbers operator re statistics string struct \
    textwrap typing unicodedata unittest";
/// Built-ins that reach outside, and ways to get at a module without importing it.
const MEANS: &str = "open input eval exec __import__ __builtins__ __loader__ __spec__ mock discover \
    loadTestsFromName loadTestsFromNames os sys io";

/// Whether the module imports only such modules and those that are the project's own, and names no
/// other way out.
pub fn is_pure(bytes: &[u8], is_own: &dyn Fn(&str) -> bool) -> bool {
    let is_means = |name: &[u8]| MEANS.split(' ').any(|it| it.as_bytes() == name);
    let is_allowed = |module: &str| {
        let package = module.split('.').next().unwrap_or(module);
        PURE_MODULES.split(' ').any(|it| it == package) || is_own(package)
    };
    !identifiers(bytes).any(|(name, _)| is_means(name))
        && parse(bytes).is_ok_and(|it| imports_only(it.suite(), &is_allowed))
}

fn imports_only(block: &[Stmt], is_allowed: &dyn Fn(&str) -> bool) -> bool {
    block.iter().all(|statement| match statement {
        Stmt::Import(it) => it.names.iter().all(|alias| is_allowed(&alias.name)),
        Stmt::ImportFrom(it) => it.level > 0 || it.module.as_ref().is_some_and(|it| is_allowed(it)),
        _ => (blocks(statement).into_iter()).all(|inner| imports_only(inner, is_allowed)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_way_out_makes_a_module_impure() {
        let is_pure = |text: &str| is_pure(text.as_bytes(), &|module| module == "own");
        assert!(is_pure("import own.part, math\nfrom . import other\n"));
        for text in [
            "def f():\n  if 1: import pathlib",
            "class A:\n  from library import x",
            "data = open('../data')",
            "from unittest import mock",
            "def (",
        ] {
            assert!(!is_pure(text), "{text}");
        }
    }
}
