//! Rewrites of a statement's keyword or declarations. All of them must be built.

use regraft_core::source::StatementKind;

use super::drafts::Drafts;
use crate::model::Declaration;

/// Types, and others that hold more.
const WIDER: [(&str, &str); 5] = [
    ("int ", "long long "),
    ("int ", "double "),
    ("float ", "double "),
    ("char ", "int "),
    ("short ", "int "),
];

pub(super) fn propose(out: &mut Drafts) {
    let context = out.context;
    let all = context.structure.statements();
    let statement = &all[context.number];
    let (start, text) = (
        statement.span.start,
        &context.source[statement.span.clone()],
    );
    let mut reword = |old: &str, new: &str, family, likelihood| {
        if text.starts_with(old) {
            out.restate(start..start + old.len(), new, (family, 1, likelihood));
        }
    };
    let is_open_if = |it: usize| all[it].kind == StatementKind::If && !all[it].has_else;
    match statement.kind {
        StatementKind::Break if statement.enclosing_loop.is_some() => {
            reword("break", "continue", "form", 0.4)
        }
        StatementKind::Continue => reword("continue", "break", "form", 0.4),
        StatementKind::If => {
            reword(
                "if",
                "else if",
                "form",
                0.6 * f32::from(statement.previous.is_some_and(is_open_if)),
            );
            reword("if", "while", "form", 0.2 * f32::from(!statement.has_else));
        }
        _ => {}
    }
    let declarations = context
        .model
        .statements
        .get(&context.number)
        .map_or(&[][..], |it| &it.declarations);
    for (old, new) in WIDER.iter().filter(|_| !declarations.is_empty()) {
        reword(old, new, "declaration", 0.3);
    }
    declarations.iter().for_each(|it| declaration(it, out));
    let is_body =
        |it: usize| all[it].kind.is_compound() && context.source[..start].trim_end().ends_with(')');
    if statement.kind == StatementKind::Pass && statement.parent.is_some_and(is_body) {
        out.restate(statement.span.clone(), " ", ("form", 1, 1.0));
    }
    // A loop goes on after what should have ended it.
    let is_last = statement.next.is_none()
        && statement
            .parent
            .is_some_and(|it| matches!(all[it].kind, StatementKind::If | StatementKind::Elif));
    if is_last
        && statement.enclosing_loop.is_some()
        && statement.kind.is_simple()
        && !statement.kind.is_jump()
    {
        let before = context.source[..start].trim_end();
        let new = match before.ends_with([';', '{', '}']) {
            true => format!("{text} break;"),
            false => format!("{{ {text} break; }}"),
        };
        out.restate(statement.span.clone(), &new, ("early_exit", 2, 0.8));
    }
}

fn declaration(declaration: &Declaration, out: &mut Drafts) {
    let variable = &out.context.model.variables[declaration.variable];
    for value in [0, 1]
        .iter()
        .filter(|_| !declaration.has_value && variable.ty.is_number())
    {
        let text = format!("{} = {value}", variable.text);
        out.restate(
            declaration.name.clone(),
            &text,
            ("declaration", 1, if *value == 0 { 0.4 } else { 0.1 }),
        );
    }
    for span in &declaration.lengths {
        let text = &out.context.source[span.clone()];
        for (factor, more, likelihood) in [(1, 1, 0.4), (10, 0, 0.4), (1000, 0, 0.1)] {
            let new = match text.parse::<u32>() {
                Ok(length) => (factor * u64::from(length) + more).to_string(),
                Err(_) if more > 0 => format!("{text} + {more}"),
                Err(_) => format!("{factor} * {text}"),
            };
            out.restate(span.clone(), &new, ("constant", 1, likelihood));
        }
    }
}
