//! The program's files, each read and indexed when it is first needed.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use regraft_core::source::{Program, StatementKind};
use regraft_core::syntax::{Expression, ExpressionSyntax, Kind, Module, ParsedStatement, Scope};
use regraft_core::text::words;

use super::facts::Facts;

/// Ingredients come from a statement's own file and so many others, however large the project.
const NEIGHBOURS: usize = 15;

pub(crate) struct ProgramIndex {
    pub(crate) program: Arc<Program>,
    files: Vec<OnceLock<FileIndex>>,
}

pub(crate) struct FileIndex {
    /// The word by which other files import it.
    pub(crate) name: String,
    pub(crate) module: Module,
    /// One for each scope.
    facts: Vec<OnceLock<Facts>>,
    /// The functions and classes that have each name.
    definitions: BTreeMap<String, Vec<usize>>,
    /// The statements that have each [word](FileIndex::word), in order.
    mentions: BTreeMap<String, Vec<usize>>,
}

impl ProgramIndex {
    pub(crate) fn new(program: Arc<Program>) -> Self {
        let files = program.files().iter().map(|_| OnceLock::new()).collect();
        Self { program, files }
    }

    pub(crate) fn file(&self, index: usize) -> &FileIndex {
        self.files[index].get_or_init(|| {
            let file = &self.program.files()[index];
            let read = |syntax: &dyn ExpressionSyntax| {
                syntax.read(&file.bytes, self.program.structure(index)?)
            };
            let syntax = self.syntax(index);
            let name = syntax.map_or("", |it| it.import_name(&file.path));
            FileIndex::new(name, syntax.and_then(read).unwrap_or_default())
        })
    }

    pub(super) fn syntax(&self, index: usize) -> Option<&'static dyn ExpressionSyntax> {
        self.program.files()[index].language().expressions()
    }

    /// A file, then those that it imports, then the nearest others.
    pub(super) fn neighbourhood(&self, own: usize) -> Vec<&FileIndex> {
        let imported = &self.file(own).module.imported;
        let mut indices = Vec::from_iter(0..self.files.len());
        indices.sort_by_cached_key(|&index| {
            let path = &self.program.files()[index].path;
            let name = self.syntax(index).map(|it| it.import_name(path));
            (
                index != own,
                !imported.iter().any(|it| Some(&**it) == name),
                index.abs_diff(own),
            )
        });
        indices.truncate(1 + NEIGHBOURS);
        indices.into_iter().map(|index| self.file(index)).collect()
    }
}

impl FileIndex {
    fn new(name: &str, module: Module) -> Self {
        let mut definitions = BTreeMap::<_, Vec<_>>::new();
        for (index, scope) in module.scopes.iter().enumerate() {
            definitions
                .entry(scope.name.clone())
                .or_default()
                .push(index);
        }
        let mut mentions = BTreeMap::<_, Vec<_>>::new();
        for (index, statement) in module.statements.iter().enumerate() {
            for word in statement.nodes().filter_map(Self::word) {
                let statements = mentions.entry(word.to_owned()).or_default();
                if statements.last() != Some(&index) {
                    statements.push(index);
                }
            }
        }
        Self {
            name: name.into(),
            facts: module.scopes.iter().map(|_| OnceLock::new()).collect(),
            module,
            definitions,
            mentions,
        }
    }

    /// What a node adds to the vocabulary of its statement.
    pub(crate) fn word(node: &Expression) -> Option<&str> {
        match node.kind {
            Kind::Name | Kind::Attribute | Kind::Keyword => {
                Some(node.name()).filter(|&it| it != "self")
            }
            Kind::String => {
                Some(node.text()).filter(|it| it.len() <= super::facts::MAX_PHRASE_BYTES)
            }
            _ => None,
        }
    }

    pub(crate) fn mentions(&self, word: &str) -> &[usize] {
        self.mentions.get(word).map_or(&[], Vec::as_slice)
    }

    /// The nodes of the first statements that have `word`.
    pub(crate) fn nodes_near(&self, word: &str) -> impl Iterator<Item = &Expression> {
        const STATEMENTS: usize = 50;
        let statements = self.mentions(word).iter().take(STATEMENTS);
        let statements = statements.map(|&index| &self.module.statements[index]);
        statements
            .filter(|it| !it.is_table())
            .flat_map(ParsedStatement::nodes)
    }

    /// An import of one name, from where this file has it.
    pub(crate) fn import_of(&self, name: &str) -> Option<String> {
        let imports = self
            .module
            .statements
            .iter()
            .filter(|it| it.kind == StatementKind::Import);
        let mut texts = imports.map(|it| self.module.text(&it.span));
        let text = texts.find(|it| words(it).any(|word| word == name))?;
        Some(match text.split_once(" import") {
            Some((source, _)) if !text.contains(" as ") => format!("{source} import {name}"),
            _ => Vec::from_iter(text.split_whitespace()).join(" "),
        })
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.mentions.keys().map(String::as_str)
    }

    pub(super) fn facts(&self, scope: usize) -> &Facts {
        self.facts[scope].get_or_init(|| Facts::of(&self.module, scope))
    }

    pub(super) fn definitions(&self, name: &str) -> impl Iterator<Item = (usize, &Scope)> {
        let indices = self.definitions.get(name).into_iter().flatten();
        indices.map(|&index| (index, &self.module.scopes[index]))
    }
}
