//! A parsed file: its statements, and how each is set among its neighbours.

use regraft_core::source::{Statement, StatementKind, Structure};
use regraft_core::text::Lines;
use tree_sitter::Node;

use super::grammar::Grammar;

#[derive(Clone, Copy, Debug)]
pub(super) struct Setting {
    /// It is the body of another, without braces.
    pub is_sole: bool,
    /// Where the token before it ends.
    pub lead: usize,
    /// Where it ends, with any comment that follows on that line.
    pub tail: usize,
    /// Whether it declares variables.
    pub declares: bool,
    /// Indenting its lines would change a string.
    pub has_long_literal: bool,
}

#[derive(Debug)]
pub(super) struct BracesTree {
    pub structure: Structure,
    /// One for each statement.
    pub settings: Vec<Setting>,
}

/// A node that is being read, and what its children inherit.
#[derive(Clone, Copy, Default)]
struct Open<'a> {
    kind: &'a str,
    statement: Option<usize>,
    function: Option<usize>,
    enclosing_loop: Option<usize>,
    in_handler: bool,
    /// The last of its children that is a statement.
    last: Option<usize>,
}

impl BracesTree {
    pub(super) fn new(grammar: &Grammar, bytes: &[u8], lines: &Lines) -> Self {
        let (mut statements, mut settings) = (Vec::<Statement>::new(), Vec::<Setting>::new());
        let (tree, mut path, mut lead) = (grammar.tree(bytes), vec![Open::default()], 0);
        for (node, field, depth) in preorder(&tree) {
            path.truncate(depth + 1);
            let outer = &mut path[depth];
            let mut own = Open {
                kind: node.kind(),
                in_handler: outer.in_handler || node.kind() == "catch_clause",
                last: None,
                ..*outer
            };
            let is_alternative = field == Some("alternative") && outer.kind == "if_statement";
            if let Some(around) = outer.statement.filter(|_| is_alternative) {
                statements[around].has_else = true;
            }
            let is_else = is_alternative || outer.kind == "else_clause";
            let is_sole = !grammar.blocks.contains(&outer.kind);
            let is_body = is_else
                || matches!(field, Some("body" | "consequence"))
                || outer.kind == "labeled_statement";
            if let Some(written) = grammar.statement(node.kind())
                && (!is_sole || is_body || written.is_definition())
                && (written.is_compound() || !node.has_error() || holds_blocks(written))
            {
                let (number, kind) = (statements.len(), refined(written, node, is_else));
                statements.push(Statement {
                    name: name(node, bytes)
                        .filter(|_| kind.is_definition())
                        .unwrap_or_default(),
                    parent: outer.statement,
                    previous: outer.last.replace(number).filter(|_| !is_sole),
                    enclosing_loop: outer.enclosing_loop,
                    in_handler: outer.in_handler,
                    ..Statement::new(kind, node.byte_range(), lines)
                });
                settings.push(Setting {
                    is_sole: is_sole && is_body,
                    lead,
                    tail: node.end_byte(),
                    declares: written == StatementKind::Assign,
                    has_long_literal: false,
                });
                own.statement = Some(number);
                if kind.is_definition() {
                    (own.function, own.enclosing_loop) = (Some(number), None);
                } else if kind.is_loop() {
                    own.enclosing_loop = Some(number);
                }
            } else if is_comment(node) {
                let line = lines.number_at(node.end_byte());
                let is_trailed = |&it: &usize| {
                    statements[it].span.end == lead && *statements[it].lines.end() == line
                };
                if let Some(last) = outer.last.filter(is_trailed).filter(|_| !is_sole) {
                    settings[last].tail = bytes[..node.end_byte()].trim_ascii_end().len();
                }
            } else if node.child_count() == 0 && !node.is_missing() {
                lead = node.end_byte();
                let text = &bytes[node.byte_range()];
                if is_declared(node, field, outer.kind) {
                    let simple = own.statement.filter(|&it| statements[it].kind.is_simple());
                    for holder in simple.into_iter().chain(own.function) {
                        statements[holder]
                            .names
                            .push(String::from_utf8_lossy(text).into());
                    }
                } else if node.is_named() && text.contains(&b'\n') {
                    let mut around = own.statement;
                    while let Some(it) = around.filter(|&it| !settings[it].has_long_literal) {
                        (settings[it].has_long_literal, around) = (true, statements[it].parent);
                    }
                }
            }
            path.push(own);
        }
        for number in (0..statements.len()).rev() {
            statements[number].names.sort();
            statements[number].names.dedup();
            if let (StatementKind::Elif, Some(parent)) =
                (statements[number].kind, statements[number].parent)
            {
                statements[parent].has_else = statements[number].has_else;
            }
        }
        Self {
            structure: Structure::new(statements, Vec::new()),
            settings,
        }
    }
}

/// Every node, with the name of its field and its depth. Any depth is safe.
pub(super) fn preorder(
    tree: &tree_sitter::Tree,
) -> impl Iterator<Item = (Node<'_>, Option<&str>, usize)> {
    let (mut cursor, mut depth) = (tree.walk(), Some(0));
    std::iter::from_fn(move || {
        let mut level = depth?;
        let item = (cursor.node(), cursor.field_name(), level);
        if cursor.goto_first_child() {
            depth = Some(level + 1);
            return Some(item);
        }
        depth = loop {
            if cursor.goto_next_sibling() {
                break Some(level);
            } else if !cursor.goto_parent() {
                break None;
            }
            level -= 1;
        };
        Some(item)
    })
}

pub(super) fn is_comment(node: Node) -> bool {
    node.kind().ends_with("comment")
}

/// Such as an `export` of a function.
fn holds_blocks(kind: StatementKind) -> bool {
    kind == StatementKind::Declaration
}

fn refined(kind: StatementKind, node: Node, is_else: bool) -> StatementKind {
    let first = node.named_child(0);
    let operator = first.and_then(|it| it.child_by_field_name("operator"));
    match (
        kind,
        first.map(|it| it.kind()),
        operator.map(|it| it.kind()),
    ) {
        (StatementKind::If, ..) if is_else => StatementKind::Elif,
        (StatementKind::Expression, None, _) => StatementKind::Pass,
        (StatementKind::Expression, Some("assignment_expression"), None | Some("=")) => {
            StatementKind::Assign
        }
        (
            StatementKind::Expression,
            Some("assignment_expression" | "augmented_assignment_expression" | "update_expression"),
            _,
        ) => StatementKind::Augmented,
        _ => kind,
    }
}

/// In C it lies within the declarators.
fn name(node: Node, bytes: &[u8]) -> Option<String> {
    let declarators = std::iter::successors(Some(node), |it| it.child_by_field_name("declarator"));
    let name = node
        .child_by_field_name("name")
        .or(declarators.skip(1).last())?;
    Some(String::from_utf8_lossy(&bytes[name.byte_range()]).into())
}

/// Whether a token names a new variable or parameter.
fn is_declared(node: Node, field: Option<&str>, parent: &str) -> bool {
    node.kind() == "identifier"
        && match field {
            Some("declarator") => parent != "function_declarator",
            Some("name") => [
                "variable_declarator",
                "formal_parameter",
                "enhanced_for_statement",
            ]
            .contains(&parent),
            _ => parent == "formal_parameters",
        }
}
