//! The places in a statement to which schemas apply, as data to show.

use std::ops::Range;

use regraft_core::source::{Point, Program};
use regraft_core::syntax::{Expression, Kind};
use regraft_core::text::Lines;
use serde::Serialize;

use crate::candidate::{RewriteCandidate, Schema, Usage};
use crate::context::Site;

/// One schema at one place. Each candidate belongs to one application.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Application {
    /// Such as `m.py#3:tighten:0`: the point, the schema, and which of the point's expressions.
    pub id: String,
    pub schema: Schema,
    pub context: Usage,
    /// That of the expression, or else of the statement.
    pub location: Extent,
    /// None for a guard or a new statement.
    pub expression: Option<ExpressionInfo>,
    #[serde(skip)]
    root: Range<usize>,
}

/// A range of a file. Lines and columns count from 1, columns count bytes, and the end is included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Extent {
    pub begin_line: u32,
    pub begin_column: usize,
    pub end_line: u32,
    pub end_column: usize,
}

/// An expression or a component.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ExpressionInfo {
    /// For an expression its syntax, such as `compare`; for a component its origin, such as `local`.
    pub kind: &'static str,
    /// The types that it may have; none if nothing is known.
    pub types: Vec<&'static str>,
    /// Its operators, or the name of its attribute or keyword, or its text if it has no parts.
    pub repr: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<ExpressionInfo>,
}

impl Application {
    /// `root` is the position and the tree of the statement's expression at `span`, if it is one.
    pub(crate) fn new(
        program: &Program,
        point: &Point,
        schema: Schema,
        context: Usage,
        span: &Range<usize>,
        root: Option<(usize, ExpressionInfo)>,
    ) -> Self {
        let (index, expression) = root.map(|(at, it)| (format!(":{at}"), it)).unzip();
        let (path, number) = (&program.files()[point.file].path, point.number);
        Self {
            id: format!("{path}#{number}:{schema}{}", index.unwrap_or_default()),
            schema,
            context,
            location: location(program.lines(point.file), span),
            expression,
            root: span.clone(),
        }
    }

    /// Whether `candidate`, which is of the same statement, comes of this application.
    pub fn gives(&self, candidate: &RewriteCandidate) -> bool {
        candidate.schema == self.schema && candidate.root == self.root
    }
}

pub(super) fn applications(site: &Site, point: &Point, program: &Program) -> Vec<Application> {
    let mut all = Vec::new();
    for (index, root) in site.statement.roots.iter().enumerate() {
        let has_condition = (site.slots.iter()).any(|it| it.root == index && it.is_condition());
        let schemas = [Schema::Expression, Schema::Tighten, Schema::Loosen];
        let (span, context) = (site.in_file(point, &root.outer), Usage::of(root, None));
        for schema in schemas.into_iter().take(if has_condition { 3 } else { 1 }) {
            let root = Some((index, term(site, root)));
            all.push(Application::new(
                program, point, schema, context, &span, root,
            ));
        }
    }
    let guard = (site.takes_statements()).then_some((Schema::Guard, Usage::Truth));
    let statement =
        (!site.statement.kind.is_definition()).then_some((Schema::Statement, Usage::Other));
    for (schema, context) in guard.into_iter().chain(statement) {
        all.push(Application::new(
            program,
            point,
            schema,
            context,
            &point.span,
            None,
        ));
    }
    all
}

pub(super) fn components(site: &Site) -> Vec<ExpressionInfo> {
    let terms = site.components.iter().map(|component| ExpressionInfo {
        kind: component.origin.into(),
        types: component.kind.names().collect(),
        repr: component.text().to_owned(),
        args: Vec::new(),
    });
    terms.collect()
}

fn term(site: &Site, node: &Expression) -> ExpressionInfo {
    let repr = match node.children.is_empty() || node.kind == Kind::Formatted {
        true => node.text().to_owned(),
        false => Vec::from_iter(node.symbols.iter().map(|span| node.slice(span))).join(" "),
    };
    ExpressionInfo {
        kind: node.kind.into(),
        types: site.type_of(node).names().collect(),
        repr,
        args: node
            .children
            .iter()
            .map(|child| term(site, child))
            .collect(),
    }
}

fn location(lines: &Lines, span: &Range<usize>) -> Extent {
    let column = |offset: usize| offset + 1 - lines.spans()[lines.index_at(offset)].start;
    Extent {
        begin_line: lines.number_at(span.start),
        begin_column: column(span.start),
        end_line: lines.number_at(span.end - 1),
        end_column: column(span.end - 1),
    }
}
