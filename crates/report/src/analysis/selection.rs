//! The faults and rows that a style shows, in its order.

use std::collections::HashMap;

use super::{Analysis, MeasuredCell};
use crate::error::Error;
use crate::style::Selector;

/// Fails if the style names a fault or row that the results lack, since a misspelt name would
/// otherwise change a paper's numbers in silence.
pub(crate) fn shown<'a>(all: &Analysis<'a>) -> Result<Analysis<'a>, Error> {
    let (style, dimensions) = (all.style, all.dimensions());
    let faults = Vec::from_iter(all.by_fault().iter().map(|cells| cells[0]));
    let rows = Vec::from_iter(all.row_heads());
    let fault_names = Vec::from_iter(faults.iter().map(|it| it.fault.id.clone()));
    let row_names = row_names(all);
    let names_fault = |it: &Selector| faults.iter().any(|cell| is_of_fault(cell, it));
    let names_row = |it: &Selector| rows.iter().any(|cell| cell.is_in_row(it));
    if let Some(stray) = style.faults.iter().find(|it| !names_fault(it)) {
        return Err(stray.error("names no fault or project", &fault_names));
    }
    if let Some(stray) = style.rows.iter().find(|it| !names_row(it)) {
        return Err(stray.error("names no row", &row_names));
    }
    let mut either = (style.leave_out.iter()).chain(style.names.iter().map(|(of, _)| of));
    if let Some(stray) = either.find(|it| !names_row(it) && !names_fault(it)) {
        return Err(stray.error("names no row or fault", &[row_names, fault_names].concat()));
    }
    let is_exact = |it: &Selector| {
        let is_fault =
            |cell: &&MeasuredCell| [&cell.fault.id, cell.fault.project()].contains(&&*it.text);
        let is_term = |cell: &&MeasuredCell| cell.terms(&dimensions).contains(&it.text);
        faults.iter().any(is_fault)
            || rows.iter().any(is_term)
            || it.text.contains(',') && names_row(it)
    };
    if let Some((glob, _)) = style.names.iter().find(|(of, _)| !is_exact(of)) {
        let problem = "is a glob, but `names` needs each name in full";
        return Err(glob.error(problem, &[row_names, fault_names].concat()));
    }

    let fault_places = places(&faults, &style.faults, &style.leave_out, is_of_fault);
    let fault_places: HashMap<_, _> = faults
        .iter()
        .map(|it| &it.fault.id)
        .zip(fault_places)
        .collect();
    let row_places = places(&rows, &style.rows, &style.leave_out, |cell, it| {
        cell.is_in_row(it)
    });
    let row_places: HashMap<_, _> = rows
        .iter()
        .map(|it| it.values(&dimensions))
        .zip(row_places)
        .collect();
    let placed = all.cells.iter().enumerate().filter_map(|(index, cell)| {
        Some((
            fault_places[&cell.fault.id]?,
            row_places[&cell.values(&dimensions)]?,
            index,
        ))
    });
    let mut placed = Vec::from_iter(placed);
    placed.sort_unstable();
    if let Some(last) = style.leave_out.last().filter(|_| placed.is_empty()) {
        return Err(last.error("leaves nothing to report", &row_names));
    }
    let shown = all.subset(&Vec::from_iter(placed.iter().map(|it| it.2)));
    check_distinct_names(&shown)?;
    Ok(shown)
}

/// Fails if the style gives two rows one name, by which no reader could tell them apart.
fn check_distinct_names(shown: &Analysis) -> Result<(), Error> {
    let (dimensions, mut seen) = (shown.row_dimensions(), HashMap::new());
    for row in shown.row_heads() {
        let Some(other) = seen.insert(shown.row_name(row, &dimensions), row) else {
            continue;
        };
        let mut names = shown.style.names.iter().rev();
        if let Some((of, _)) = names.find(|(of, _)| row.is_in_row(of) || other.is_in_row(of)) {
            let (Selector { text, place }, [a, b]) =
                (of, [other, row].map(|it| it.terms(&dimensions).join(", ")));
            return Err(Error::Style(format!(
                "{place}`{text}` leaves the rows `{a}` and `{b}` with one name; give each its own"
            )));
        }
    }
    Ok(())
}

/// Fails unless each row that the style compares is exactly one of those shown.
pub(crate) fn check_comparisons(searches: &Analysis) -> Result<(), Error> {
    for row in searches
        .style
        .compare
        .iter()
        .flatten()
        .chain(&searches.style.baseline)
    {
        let problem = match searches.row_heads().filter(|it| it.is_in_row(row)).count() {
            0 => "names no row that is shown",
            1 => continue,
            _ => "names several rows",
        };
        return Err(row.error(problem, &row_names(searches)));
    }
    for [a, b] in &searches.style.compare {
        if searches
            .row_heads()
            .any(|it| it.is_in_row(a) && it.is_in_row(b))
        {
            return Err(b.error("is compared with itself", &row_names(searches)));
        }
    }
    Ok(())
}

/// Whether the style compares the row of `a` with that of `b`, in this order.
pub(super) fn is_asked(analysis: &Analysis, a: &MeasuredCell, b: &MeasuredCell) -> bool {
    let style = analysis.style;
    style.baseline.as_ref().is_some_and(|it| b.is_in_row(it))
        || (style.compare.iter()).any(|[one, other]| a.is_in_row(one) && b.is_in_row(other))
}

fn row_names(analysis: &Analysis) -> Vec<String> {
    let dimensions = analysis.row_dimensions();
    analysis
        .row_heads()
        .map(|it| it.terms(&dimensions).join(", "))
        .collect()
}

fn is_of_fault(cell: &MeasuredCell, selector: &Selector) -> bool {
    selector.matches(&cell.fault.id) || selector.matches(cell.fault.project())
}

/// What orders each item: the first selector that wants it, and then its own place. None if it is not shown.
fn places(
    items: &[&MeasuredCell],
    wanted: &[Selector],
    left_out: &[Selector],
    is_named: fn(&MeasuredCell, &Selector) -> bool,
) -> Vec<Option<(usize, usize)>> {
    let place = |(own, item): (usize, &&MeasuredCell)| {
        let first = match wanted {
            [] => 0,
            _ => wanted.iter().position(|it| is_named(item, it))?,
        };
        (!left_out.iter().any(|it| is_named(item, it))).then_some((first, own))
    };
    items.iter().enumerate().map(place).collect()
}
