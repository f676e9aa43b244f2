//! `macros.tex`: each headline number as a LaTeX command, so that a paper's text follows its data.

use std::collections::HashSet;

use strum::VariantArray;

use crate::analysis::Inputs;
use crate::analysis::effects::Effect;
use crate::analysis::pool::{MOST_ROWS, Pool, Row};
use crate::format::{self, Format, amount, p_is, percent, tenths, thousands};
use crate::headline::Headline;
use crate::stats::Estimate;
use crate::style::{Cost, Criterion};
use crate::table::latex::escape;

const DIGITS: [&str; 10] = [
    "Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine",
];
/// Stands for a value that does not exist, so that a paper still compiles.
const ABSENT: &str = "--";

pub(crate) fn latex(inputs: &Inputs, headline: &Headline) -> String {
    let (pool, ranked) = (inputs.pool, inputs.pool.ranked());
    let mut macros = Macros::default();
    macros.comment(
        "Written by Regraft. In text, end a command with {}, as in \\RegraftFaults{} faults.",
    );
    macros.define("Headline", Some(escape(&headline.sentences.join(" "))));
    macros.define("Faults", Some(thousands(pool.faults().len())));
    macros.define(
        "Projects",
        Some(thousands(
            HashSet::<_>::from_iter(pool.faults().iter().map(|it| it.fault.project())).len(),
        )),
    );
    macros.define("Techniques", Some(thousands(pool.rows.len())));
    macros.define("Seeds", Some(thousands(inputs.all.plan.seeds.len())));
    macros.define(
        "Trials",
        Some(thousands(
            pool.rows.iter().map(|it| it.runs().count()).sum(),
        )),
    );
    macros.define(
        "FaultsMended",
        Some(thousands(
            pool.menders().iter().filter(|it| !it.is_empty()).count(),
        )),
    );
    let friedman = pool.friedman();
    macros.number(
        "FriedmanChiSquared",
        friedman.as_ref().map(|it| it.chi_squared),
        tenths,
    );
    macros.p("FriedmanP", friedman.map(|it| it.p));

    // A row's own commands must not be displaced by those of a place.
    let mut names = HashSet::from(["Leader", "RunnerUp", "Lead"].map(String::from));
    let stems = Vec::from_iter(pool.rows.iter().map(|row| {
        let mut stem = stem(&row.key);
        while !names.insert(stem.clone()) {
            stem.push('X');
        }
        stem
    }));
    let stem_of = |row: &Row| {
        &stems[pool
            .rows
            .iter()
            .take_while(|it| it.place != row.place)
            .count()]
    };
    let unique = pool.unique();
    let mut define_row = |stem: &str, row: &Row| {
        let index = pool
            .rows
            .iter()
            .take_while(|it| it.place != row.place)
            .count();
        macros.row(stem, pool, row, unique[index]);
    };
    for (stem, row) in ["Leader", "RunnerUp"].into_iter().zip(&ranked) {
        define_row(stem, row);
    }
    for row in &pool.rows {
        define_row(stem_of(row), row);
    }
    let of_leader = inputs
        .effects
        .iter()
        .filter_map(|it| it.seen_from(ranked[0]));
    if let Some(nearest) = of_leader.min_by_key(|it| it.b.rank) {
        macros.effect("Lead", &nearest);
    }
    // In both directions, so that a command outlasts a change in the ranking.
    for effect in inputs
        .effects
        .iter()
        .filter(|_| pool.rows.len() <= MOST_ROWS)
    {
        for effect in [effect.a, effect.b]
            .into_iter()
            .filter_map(|row| effect.seen_from(row))
        {
            macros.effect(
                &format!("{}Vs{}", stem_of(effect.a), stem_of(effect.b)),
                &effect,
            );
        }
    }
    macros.text
}

/// A name in letters alone, as a command must be: `BestFirst`, or `TopOneZero` for `top=10`.
fn stem(name: &str) -> String {
    let (mut stem, mut starts_word) = (String::new(), true);
    for character in name.chars() {
        match character {
            '0'..='9' => stem += DIGITS[character as usize - '0' as usize],
            'a'..='z' if starts_word => stem.push(character.to_ascii_uppercase()),
            'a'..='z' | 'A'..='Z' => stem.push(character),
            _ => {}
        }
        starts_word = !character.is_ascii_alphabetic();
    }
    if stem.is_empty() {
        "Row".to_owned()
    } else {
        stem
    }
}

#[derive(Default)]
struct Macros {
    text: String,
    defined: HashSet<String>,
}

impl Macros {
    fn row(&mut self, stem: &str, pool: &Pool, row: &Row, unique: u64) {
        let tally = row.tally();
        self.comment(&row.key);
        self.define(&format!("{stem}Name"), Some(escape(&row.name)));
        self.define(&format!("{stem}Rank"), Some(row.rank.to_string()));
        self.estimate(&format!("{stem}Rate"), row.rate);
        for &criterion in Criterion::VARIANTS {
            let count = tally.faults(criterion).map(|it| thousands(it as usize));
            self.define(
                &format!("{stem}{}", self::stem(&criterion.to_string())),
                count,
            );
        }
        self.number(&format!("{stem}Precision"), tally.precision, percent);
        self.define(&format!("{stem}Unique"), Some(thousands(unique as usize)));
        self.number(
            &format!("{stem}Evaluations"),
            row.median_cost(Cost::Evaluations, pool.criterion),
            tenths,
        );
        self.number(
            &format!("{stem}Seconds"),
            row.median_cost(Cost::Time, pool.criterion),
            amount,
        );
    }

    fn effect(&mut self, stem: &str, effect: &Effect) {
        self.comment(&format!("{} against {}", effect.a.key, effect.b.key));
        self.estimate(&format!("{stem}Points"), effect.difference);
        self.define(&format!("{stem}Wins"), Some(thousands(effect.wins)));
        self.define(&format!("{stem}Losses"), Some(thousands(effect.losses)));
        self.p(&format!("{stem}P"), Some(effect.holm));
    }

    fn estimate(&mut self, name: &str, estimate: Estimate) {
        self.number(name, Some(estimate.value), percent);
        self.number(
            &format!("{name}Low"),
            estimate.interval.map(|it| it.0),
            percent,
        );
        self.number(
            &format!("{name}High"),
            estimate.interval.map(|it| it.1),
            percent,
        );
    }

    fn number(&mut self, name: &str, value: Option<f64>, shown: Format) {
        let text = value
            .map(shown)
            .map(|text| match text.starts_with(['-', '<']) {
                true => format!(r"\ensuremath{{{text}}}"),
                false => text,
            });
        self.define(name, text);
    }

    fn p(&mut self, name: &str, p: Option<f64>) {
        self.define(name, p.map(|p| format!(r"\ensuremath{{{}}}", p_is(p))));
    }

    /// Of two values whose names come out the same, the first is kept.
    fn define(&mut self, name: &str, text: Option<String>) {
        if self.defined.insert(name.to_owned()) {
            let text = text.as_deref().unwrap_or(ABSENT);
            self.text += &format!("\\newcommand{{\\Regraft{name}}}{{{text}}}\n");
        }
    }

    /// TeX reads `^^M` as the end of a line.
    fn comment(&mut self, text: &str) {
        self.text += &format!("% {}\n", format::one_line(text).replace('^', " "));
    }
}
