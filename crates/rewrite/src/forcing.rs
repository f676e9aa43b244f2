//! Edits that force a statement's condition or value, to see whether anything there could help.

use std::ops::Range;

use regraft_core::patch::{Edit, Place, Rewrite};
use regraft_core::source::{PointId, StatementKind};

use crate::rewrites::Rewrites;

/// A condition is made true, false and its opposite. What is assigned or returned is made each of
/// a few constants.
pub fn forcings(rewrites: &Rewrites, target: PointId) -> Vec<Edit> {
    let (module, point) = (rewrites.module(target), rewrites.program().point(target));
    let Some(statement) = point.statement.and_then(|it| module.statements.get(it)) else {
        return Vec::new();
    };
    let (node, texts) = match (statement.test(), statement.kind, statement.roots.last()) {
        (Some(test), kind, _) => {
            // A loop would never end.
            let always = (kind != StatementKind::While).then(|| "True".into());
            let others = ["False".into(), format!("not ({})", test.text())];
            (test, Vec::from_iter(always.into_iter().chain(others)))
        }
        (_, StatementKind::Assign | StatementKind::Return, Some(value)) => (
            value,
            ["None", "True", "False", "0", "''", "[]"]
                .map(String::from)
                .into(),
        ),
        _ => return Vec::new(),
    };
    let Range { start, end } = module.bytes_within(statement, &node.outer);
    // The space keeps it apart from a keyword that touched a parenthesis.
    let texts = texts
        .iter()
        .filter(|it| *it != node.text())
        .filter_map(|it| module.encode(&format!(" {it}")));
    let rewrites = texts.map(|text| Rewrite {
        place: Place::Part { start, end },
        text,
    });
    rewrites
        .map(|rewrite| Edit::Rewrite { target, rewrite })
        .collect()
}
