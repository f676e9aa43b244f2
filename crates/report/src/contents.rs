//! Which tables and figures a report has.

use rayon::prelude::*;

use crate::analysis::Inputs;
use crate::error::Error;
use crate::figures::{Figure, FigureSpec, Theme};
use crate::record::Plan;
use crate::style::{Selector, Style};
use crate::table::Table;
use crate::tables::{Section, TableSpec};

/// With more faults, a figure of each would run to many pages.
const FEW_FOR_FIGURES: usize = 20;
/// With more, nobody reads a table of each, and `summary.csv` serves programs.
const FEW_FOR_TABLES: usize = 200;
/// A longer table is for programs, unless it is asked for.
const LONGEST_FOR_PEOPLE: usize = 800;

/// In the order of the page.
pub(crate) struct Contents {
    pub(crate) tables: Vec<MadeTable>,
    pub(crate) figures: Vec<(Section, Figure)>,
    /// Whether something was left out because the faults are many.
    pub(crate) is_abridged: bool,
    /// Whether `comparisons.csv` is wanted. Among many faults it is large, and says little.
    pub(crate) has_comparisons: bool,
}

pub(crate) struct MadeTable {
    pub(crate) spec: &'static TableSpec,
    pub(crate) table: Table,
    /// If not, it is written as CSV alone.
    pub(crate) is_for_people: bool,
}

impl Contents {
    /// With `only_named`, a style that lists no tables, or no figures, gets none.
    pub(crate) fn new(inputs: &Inputs, theme: &Theme, only_named: bool) -> Self {
        let (style, faults) = (inputs.all.style, inputs.all.fault_count());
        let is_wanted = |named: &Option<Vec<Selector>>,
                         name: &str,
                         is_by_fault: bool,
                         few: usize| match named {
            Some(named) => named.iter().any(|it| it.matches(name)),
            None => !only_named && (!is_by_fault || style.single_faults.unwrap_or(faults <= few)),
        };
        let mut tables = TableSpec::all();
        tables.retain(|it| is_wanted(&style.tables, it.name, it.is_by_fault, FEW_FOR_TABLES));
        let mut figures = FigureSpec::all(&inputs.all.plan.axes);
        figures.retain(|it| {
            is_wanted(
                &style.figures,
                &it.name,
                it.section == Section::Results,
                FEW_FOR_FIGURES,
            )
        });
        let is_asked = style.tables.is_some() || style.single_faults == Some(true);
        let make = |spec: &'static TableSpec| {
            let table = Some((spec.build)(inputs)).filter(|it| it.height > 0)?;
            Some(MadeTable {
                spec,
                is_for_people: is_asked || table.height <= LONGEST_FOR_PEOPLE,
                table,
            })
        };
        let (tables, figures) = rayon::join(
            || tables.into_par_iter().filter_map(make).collect(),
            || {
                figures
                    .par_iter()
                    .filter_map(|it| Some((it.section, (it.draw)(inputs, theme)?)))
                    .collect()
            },
        );
        let is_abridged =
            style.single_faults.is_none() && style.figures.is_none() && faults > FEW_FOR_FIGURES;
        Self {
            tables,
            figures,
            is_abridged,
            has_comparisons: style.single_faults == Some(true) || faults <= FEW_FOR_TABLES,
        }
    }
}

/// Fails if the style names a table or figure that no report on `plan` has.
pub(crate) fn check_names(style: &Style, plan: &Plan) -> Result<(), Error> {
    let tables = Vec::from_iter(TableSpec::all().iter().map(|it| it.name.to_owned()));
    let figures = Vec::from_iter(FigureSpec::all(&plan.axes).into_iter().map(|it| it.name));
    for (named, known, problem) in [
        (&style.tables, tables, "is no table"),
        (&style.figures, figures, "is no figure"),
    ] {
        if let Some(stray) = named
            .iter()
            .flatten()
            .find(|it| !known.iter().any(|name| it.matches(name)))
        {
            return Err(stray.error(problem, &known));
        }
    }
    Ok(())
}
