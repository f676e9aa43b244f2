//! Each pair of rows, over all faults.

use rayon::prelude::*;

use super::prelude::*;
use crate::analysis::compare::THIN_FAULTS;
use crate::analysis::effects::Effect;

inventory::submit! {
    TableSpec::new("effects", Section::Pooled, 20, effects)
}

fn effects(inputs: &Inputs) -> Table {
    let (pool, style) = (inputs.pool, inputs.searches.style);
    let costs = [(Cost::Evaluations, "Evaluations"), (Cost::Time, "Time")];
    let with_costs = |it: &Effect| costs.map(|(cost, _)| it.on_cost(pool, cost));
    let rows: Vec<_> = inputs
        .effects
        .par_iter()
        .map(|it| (it, with_costs(it)))
        .collect();
    let mut table = TableBuilder::new("Effect sizes between techniques", &rows);
    table
        .field("a", |(it, _)| it.a.key.as_str())
        .words("a", |(it, _)| &it.a.marked)
        .field("b", |(it, _)| it.b.key.as_str())
        .words("b", |(it, _)| &it.b.marked)
        .field("faults", |_| pool.faults().len())
        .under("Faults won")
        .count("a_higher", "a", |(it, _)| it.wins)
        .count("b_higher", "b", |(it, _)| it.losses)
        .under("Success")
        .estimate_fields("difference", |(it, _)| Some(it.difference))
        .digits("a less b (points)", |(it, _)| {
            match it.difference.interval {
                Some(_) => format::estimate(Some(it.difference), percent),
                None => percent(it.difference.value),
            }
        })
        .number("p", "p", p_value, |(it, _)| Some(it.p))
        .number("p_holm", "Holm", p_value, |(it, _)| Some(it.holm));
    let mut has_costs = false;
    for (index, (cost, heading)) in costs.into_iter().enumerate() {
        table
            .field(&format!("{cost}_a12"), |row| Some(row.1[index]?.a12))
            .field(&format!("{cost}_ratio"), |row| row.1[index]?.ratio);
        if style.costs.contains(&cost) && rows.iter().any(|row| row.1[index].is_some()) {
            has_costs = true;
            table
                .under(heading)
                .digits("A12", |row| {
                    format::optional(row.1[index].map(|it| it.a12), hundredths)
                })
                .digits("a / b", |row| {
                    format::optional(row.1[index].and_then(|it| it.ratio), amount)
                });
        }
    }
    let test = match pool.faults().len() {
        1 => "Fisher's exact test on the runs of the one fault, with Holm's adjustment across the table.".to_owned(),
        _ => format!(
            "A paired permutation test on each fault's difference, with Holm's adjustment across the \
             table, and a 95% interval. Clear: the adjusted p is below 0.05 and the interval excludes \
             0. Thin: under {THIN_FAULTS} faults differ."
        ),
    };
    table
        .under("")
        .field("clear", |(it, _)| it.is_clear())
        .field("thin", |(it, _)| it.thin)
        .words("Verdict", |(it, _)| match (it.is_clear(), it.thin) {
            (true, _) => "clear",
            (_, true) => "thin",
            _ => "not clear",
        })
        .notes([format!("Success: the share of runs that give {}. {test}", pool.criterion.patch())])
        .notes(has_costs.then_some(
            "A12 is the mean over faults, with unsuccessful runs tied last; below 0.5, a needs less. \
             a / b is the median ratio of what a success costs, over the faults that both mend.",
        ))
        .notes(&inputs.searches.notes.partial)
        .notes(&inputs.searches.notes.inexact)
        .finish()
}
