//! `macros.tex`: each headline number as a LaTeX command, so that a paper's text follows its data.

use std::collections::{BTreeSet, HashMap, HashSet};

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
    let sentences = inputs.all.notes.partial.iter().chain(&headline.sentences);
    let sentences = Vec::from_iter(sentences.map(String::as_str));
    macros.define("Headline", Some(escape(&sentences.join(" "))));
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
    // In an order that no style changes, so that rows with like names never trade commands.
    let keys = BTreeSet::from_iter(pool.rows.iter().map(|it| &it.key));
    let stems = HashMap::<_, _>::from_iter(keys.into_iter().map(|key| {
        let mut stem = stem(key);
        while !names.insert(stem.clone()) {
            stem.push('X');
        }
        (key.clone(), stem)
    }));
    let stem_of = |row: &Row| &stems[&row.key];
    let unique = pool.unique();
    let mut define_row = |stem: &str, row: Option<&Row>| {
        let unique = row.and_then(|row| {
            let mut rows = pool.rows.iter().zip(&unique);
            Some(*rows.find(|it| it.0.place == row.place)?.1)
        });
        macros.row(stem, pool, row, unique);
    };
    let (leader, runner_up) = (ranked.first().copied(), ranked.get(1).copied());
    define_row("Leader", leader);
    define_row("RunnerUp", runner_up);
    for row in &pool.rows {
        define_row(stem_of(row), Some(row));
    }
    // Never against another row, since a paper names the runner-up beside these numbers.
    let lead = leader.zip(runner_up).and_then(|(leader, runner_up)| {
        let mut of_leader = inputs.effects.iter().filter_map(|it| it.seen_from(leader));
        of_leader.find(|it| it.b.place == runner_up.place)
    });
    macros.effect("Lead", lead);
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
                Some(effect),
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
    fn row(&mut self, stem: &str, pool: &Pool, row: Option<&Row>, unique: Option<u64>) {
        let tally = row.map(Row::tally);
        self.comment(row.map_or("No such row", |it| &it.key));
        self.define(&format!("{stem}Name"), row.map(|it| escape(&it.name)));
        self.define(&format!("{stem}Rank"), row.map(|it| it.rank.to_string()));
        self.estimate(&format!("{stem}Rate"), row.map(|it| it.rate));
        let count = |count: Option<u64>| count.map(|it| thousands(it as usize));
        for &criterion in Criterion::VARIANTS {
            self.define(
                &format!("{stem}{}", self::stem(&criterion.to_string())),
                count(tally.and_then(|it| it.faults(criterion))),
            );
        }
        let precision = tally.and_then(|it| it.precision);
        self.number(&format!("{stem}Precision"), precision, percent);
        self.define(&format!("{stem}Unique"), count(unique));
        let median = |cost| row?.median_cost(cost, pool.criterion);
        self.number(
            &format!("{stem}Evaluations"),
            median(Cost::Evaluations),
            tenths,
        );
        self.number(&format!("{stem}Seconds"), median(Cost::Time), amount);
    }

    fn effect(&mut self, stem: &str, effect: Option<Effect>) {
        let rows = effect.map(|it| format!("{} against {}", it.a.key, it.b.key));
        self.comment(rows.as_deref().unwrap_or("No such comparison"));
        self.estimate(&format!("{stem}Points"), effect.map(|it| it.difference));
        self.define(&format!("{stem}Wins"), effect.map(|it| thousands(it.wins)));
        self.define(
            &format!("{stem}Losses"),
            effect.map(|it| thousands(it.losses)),
        );
        self.p(&format!("{stem}P"), effect.map(|it| it.holm));
    }

    fn estimate(&mut self, name: &str, estimate: Option<Estimate>) {
        let (low, high) = estimate.and_then(|it| it.interval).unzip();
        self.number(name, estimate.map(|it| it.value), percent);
        self.number(&format!("{name}Low"), low, percent);
        self.number(&format!("{name}High"), high, percent);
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
