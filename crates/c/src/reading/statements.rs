//! Walks a file's functions, and gives each expression to its statement with the variables in scope.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use clang::{Entity, EntityKind, StorageClass};
use regraft_core::source::Structure;

use super::expressions::Expressions;
use crate::model::{Declaration, Model, Root, Statement, Want};
use crate::types::Type;

/// Deeper statements and longer expressions are not rewritten.
const MOST_DEPTH: usize = 500;
const MOST_BYTES: usize = 4096;
/// Of the variables in scope, the last so many to be declared are ingredients.
const MOST_IN_SCOPE: usize = 200;

pub(super) struct Reader<'a> {
    expressions: Expressions<'a>,
    structure: &'a Structure,
    statements: BTreeMap<usize, Statement>,
    /// In the order of their declarations.
    scope: Vec<usize>,
    /// The local variables that nothing has mentioned since they were declared without a value.
    unset: HashSet<usize>,
}

impl<'a> Reader<'a> {
    pub(super) fn read(source: &'a str, structure: &'a Structure, file: Entity<'a>) -> Model {
        let top = file.get_children();
        let mut reader = Self {
            expressions: Expressions::new(source, &top),
            structure,
            statements: BTreeMap::new(),
            scope: Vec::new(),
            unset: HashSet::new(),
        };
        for entity in top.into_iter().filter(Entity::is_in_main_file) {
            match entity.get_kind() {
                EntityKind::VarDecl => reader.declare(entity, false),
                EntityKind::FunctionDecl if entity.is_definition() => reader.statement(entity, 0),
                _ => {}
            }
        }
        Model {
            statements: reader.statements,
            variables: reader.expressions.variables,
            fields: reader.expressions.layouts.fields,
            error: None,
        }
    }

    fn statement(&mut self, entity: Entity<'a>, depth: usize) {
        let Some(span) = self.expressions.span(entity).filter(|_| depth < MOST_DEPTH) else {
            return;
        };
        let (kind, children, outer) = (entity.get_kind(), entity.get_children(), self.scope.len());
        if entity.is_expression()
            || matches!(
                kind,
                EntityKind::ReturnStmt
                    | EntityKind::BreakStmt
                    | EntityKind::ContinueStmt
                    | EntityKind::GotoStmt
            )
        {
            self.note_guard(&span);
        }
        if entity.is_expression() {
            return self.root(entity, |_| Want::Nothing);
        }
        let is_macro = self.expressions.macros.contains_key(&span.start);
        for (position, &child) in children.iter().enumerate() {
            let is_last = position + 1 == children.len();
            match (kind, child.get_kind()) {
                (_, EntityKind::ParmDecl) => self.declare(child, false),
                (_, EntityKind::VarDecl) => self.declare(child, true),
                (EntityKind::FunctionDecl, EntityKind::CompoundStmt) => {
                    self.statement(child, depth + 1)
                }
                (EntityKind::FunctionDecl | EntityKind::DeclStmt | EntityKind::AsmStmt, _) => {}
                // A macro's body may be a block of the file's own, but its head is not.
                _ if is_macro && !child.is_statement() => {}
                (EntityKind::IfStmt | EntityKind::WhileStmt, _) if position == 0 => {
                    self.root(child, |_| Want::Truth)
                }
                (EntityKind::DoStmt, _) if is_last => self.root(child, |_| Want::Truth),
                (EntityKind::SwitchStmt, _) if position == 0 => self.root(child, Want::Within),
                (EntityKind::ReturnStmt, _) => self.root(child, Want::Value),
                (EntityKind::CaseStmt, _) if !is_last => {}
                (EntityKind::ForStmt, _) if !is_last && child.is_expression() => {
                    let is_test = self
                        .expressions
                        .span(child)
                        .is_some_and(|it| self.follows(&it, ';') && self.precedes(&it, ';'));
                    self.root(child, |_| if is_test { Want::Truth } else { Want::Nothing });
                }
                _ => self.statement(child, depth + 1),
            }
        }
        if kind != EntityKind::DeclStmt {
            self.scope.truncate(outer);
        }
    }

    fn declare(&mut self, entity: Entity<'a>, is_local: bool) {
        let (variable, storage) = (
            self.expressions.variable(entity),
            entity.get_storage_class(),
        );
        let node = self.expressions.variables[variable].clone();
        let is_automatic =
            is_local && !matches!(storage, Some(StorageClass::Static | StorageClass::Extern));
        self.scope.push(variable);
        // One that is only declared may not exist for the linker.
        if is_automatic || storage == Some(StorageClass::Extern) {
            self.unset.insert(variable);
        }
        let start = entity
            .get_location()
            .map_or(0, |it| it.get_expansion_location().offset as usize);
        let mut declaration = Declaration {
            variable,
            name: start..start + node.text.len(),
            has_value: !is_automatic,
            lengths: Vec::new(),
        };
        for child in entity
            .get_children()
            .into_iter()
            .filter(Entity::is_expression)
        {
            let Some(span) = self.expressions.span(child) else {
                continue;
            };
            if self.follows(&span, '=') {
                if is_automatic {
                    self.root(child, Want::Value);
                }
                declaration.has_value = true;
            } else if self.follows(&span, '[') && child.get_kind() == EntityKind::IntegerLiteral {
                declaration.lengths.push(span);
            }
        }
        if is_automatic
            && (declaration.has_value
                || !node.ty.is_number() && !matches!(node.ty, Type::Pointer(_)))
        {
            self.unset.remove(&variable);
        }
        if self.expressions.source.get(declaration.name.clone()) == Some(&node.text)
            && entity.get_kind() == EntityKind::VarDecl
            && let Some(owner) = self.owner(&declaration.name)
        {
            self.statements
                .entry(owner)
                .or_default()
                .declarations
                .push(declaration);
        }
    }

    /// `want` is given the type to which the expression is converted.
    fn root(&mut self, entity: Entity<'a>, want: impl FnOnce(Type) -> Want) {
        let span = self
            .expressions
            .span(entity)
            .filter(|it| it.len() <= MOST_BYTES);
        let has_directive = |it: &Range<usize>| {
            self.expressions.source[it.clone()]
                .lines()
                .any(|it| it.trim_start().starts_with('#'))
        };
        if let Some(owner) = span
            .filter(|it| !has_directive(it))
            .and_then(|it| self.owner(&it))
            && let Some(node) = self.expressions.read(entity, 0)
        {
            let (want, scope) = (want(node.converted), self.visible());
            let roots = &mut self.statements.entry(owner).or_default().roots;
            // A macro may use its argument twice.
            if roots.iter().all(|it| {
                it.node.span.end <= node.span.start || node.span.end <= it.node.span.start
            }) {
                roots.push(Root { node, want, scope });
            }
        }
        let mut waiting = vec![entity];
        while let Some(part) = waiting.pop() {
            let named = part
                .get_reference()
                .filter(|it| it.get_kind() == EntityKind::VarDecl);
            if let Some(variable) = named.map(|it| self.expressions.variable(it)) {
                self.unset.remove(&variable);
            }
            waiting.extend(part.get_children());
        }
    }

    fn note_guard(&mut self, span: &Range<usize>) {
        let is_whole = |&it: &usize| {
            let statement = &self.structure.statements()[it];
            // Without its last `return`, a function's value is undefined.
            let ends_function = statement.kind.is_jump()
                && statement.next.is_none()
                && statement.parent == statement.function;
            !ends_function
                && statement.span.start == span.start
                && statement.kind.is_simple()
                && self.precedes(span, ';')
        };
        if let Some(owner) = self.owner(span).filter(is_whole) {
            self.statements.entry(owner).or_default().guard_scope = Some(self.visible());
        }
    }

    /// The variables that have a value and are not hidden by another of their name.
    fn visible(&self) -> Vec<usize> {
        let (variables, mut names) = (&self.expressions.variables, HashSet::new());
        let unhidden = self
            .scope
            .iter()
            .rev()
            .take(MOST_IN_SCOPE)
            .filter(|&&it| names.insert(&variables[it].text));
        let is_usable = |it: &&usize| {
            !self.unset.contains(it)
                && variables[**it].ty != Type::Other
                && !variables[**it].text.is_empty()
        };
        unhidden.filter(is_usable).copied().collect()
    }

    /// The innermost statement that holds some bytes.
    fn owner(&self, span: &Range<usize>) -> Option<usize> {
        let all = self.structure.statements();
        let last = all
            .partition_point(|it| it.span.start <= span.start)
            .checked_sub(1);
        std::iter::successors(last, |&it| all[it].parent).find(|&it| span.end <= all[it].span.end)
    }

    fn follows(&self, span: &Range<usize>, mark: char) -> bool {
        self.expressions.source[..span.start]
            .trim_end()
            .ends_with(mark)
    }

    fn precedes(&self, span: &Range<usize>, mark: char) -> bool {
        self.expressions.source[span.end..]
            .trim_start()
            .starts_with(mark)
    }
}
