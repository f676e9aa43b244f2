//! The rewrites of C, which another crate makes, in the forms that Python's have.

use regraft_c::{Change, Expression, Unit};
use regraft_core::source::{PointId, Program};

use crate::application::{Application, ExpressionInfo};
use crate::candidate::{RewriteCandidate, Schema, Usage};
use crate::drafts::merit;
use crate::select::MERIT_OF_THE_REST;

pub(crate) fn candidates(unit: &Unit, number: usize, target: PointId) -> Vec<RewriteCandidate> {
    let (all, roots) = (unit.candidates(number), Vec::from_iter(unit.roots(number)));
    let total = MERIT_OF_THE_REST
        + all
            .iter()
            .map(|it| merit(it.cost, it.likelihood))
            .sum::<f64>();
    let whole = &unit.structure().statements()[number].span;
    Vec::from_iter(all.iter().map(|it| {
        let (schema, own) = match it.change {
            Change::Expression => (Schema::Expression, usage(it.is_condition)),
            Change::Tighten => (Schema::Tighten, Usage::Truth),
            Change::Loosen => (Schema::Loosen, Usage::Truth),
            Change::Guard => (Schema::Guard, Usage::Truth),
            Change::Statement => (Schema::Statement, Usage::Other),
        };
        let root = it.root.map(|it| roots[it]);
        RewriteCandidate {
            family: it.family,
            drops_clause: it.family == "simplify" && it.is_condition,
            needs_build: it.hosted.is_none(),
            schema,
            cost: it.cost,
            likelihood: it.likelihood,
            span: it.span.clone(),
            root: root.map_or(whole, |it| &it.0.span).clone(),
            usage: own,
            root_usage: root.map_or(own, |it| usage(it.1)),
            weight: merit(it.cost, it.likelihood) / total,
            target,
            rewrite: unit.rewrite(number, it),
        }
    }))
}

/// Those that give one of `candidates`.
pub(crate) fn applications(
    unit: &Unit,
    number: usize,
    target: PointId,
    program: &Program,
) -> Vec<Application> {
    let (roots, mut all) = (
        Vec::from_iter(unit.roots(number)),
        Vec::<Application>::new(),
    );
    for (candidate, own) in candidates(unit, number, target)
        .iter()
        .zip(unit.candidates(number))
    {
        if !all.iter().any(|it| it.gives(candidate)) {
            let root = own.root.map(|it| (it, info(roots[it].0)));
            all.push(Application::new(
                program,
                program.point(target),
                candidate.schema,
                candidate.root_usage,
                &candidate.root,
                root,
            ));
        }
    }
    all.sort_by(|one, other| one.id.cmp(&other.id));
    all
}

pub(crate) fn info(expression: &Expression) -> ExpressionInfo {
    ExpressionInfo {
        kind: expression.kind_name(),
        types: vec![expression.type_name()],
        repr: expression.text.to_string(),
        args: expression.children.iter().map(|it| info(it)).collect(),
    }
}

fn usage(is_condition: bool) -> Usage {
    if is_condition {
        Usage::Truth
    } else {
        Usage::Value
    }
}
