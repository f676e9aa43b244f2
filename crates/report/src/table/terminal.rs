//! A table for a terminal.

use std::fmt;

use comfy_table::{CellAlignment, ContentArrangement, TableComponent, presets};

use super::Table;

const TERMINAL_WIDTH: u16 = 100;

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid = terminal_grid();
        grid.set_style(TableComponent::HeaderLines, '-')
            .set_style(TableComponent::MiddleHeaderIntersections, ' ')
            .set_style(TableComponent::VerticalLines, ' ')
            .set_header(self.terminal_headings())
            .add_rows((0..self.height).map(|row| self.row(row)));
        for (place, column) in grid.column_iter_mut().zip(&self.columns) {
            if column.numeric {
                place
                    .set_padding((1, 0))
                    .set_cell_alignment(CellAlignment::Right);
            } else {
                place.set_padding((0, 1));
            }
        }
        let mut notes = terminal_grid();
        notes.add_rows(self.notes.iter().map(|note| [note]));
        for place in notes.column_iter_mut() {
            place.set_padding((0, 0));
        }
        write!(formatter, "{}\n\n{}", grid.trim_fmt(), notes.trim_fmt())
    }
}

impl Table {
    /// A shared heading stands once, over the first of its columns.
    fn terminal_headings(&self) -> Vec<String> {
        let spans = self
            .columns
            .chunk_by(|a, b| a.upper_heading == b.upper_heading);
        let columns = spans.flat_map(|span| span.iter().enumerate());
        let headings =
            columns.map(
                |(index, column)| match (self.upper_headings().is_empty(), index) {
                    (true, _) => column.heading.clone(),
                    (_, 0) => format!("{}\n{}", column.upper_heading, column.heading),
                    _ => format!("\n{}", column.heading),
                },
            );
        headings.collect()
    }
}

fn terminal_grid() -> comfy_table::Table {
    let mut grid = comfy_table::Table::new();
    grid.load_preset(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(TERMINAL_WIDTH);
    grid
}
