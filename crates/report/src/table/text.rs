//! A table for a terminal, and in Markdown.

use std::fmt;

use comfy_table::{CellAlignment, ContentArrangement, TableComponent, presets};

use super::{Column, Table};

const TERMINAL_WIDTH: u16 = 100;

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid = terminal_grid();
        grid.set_style(TableComponent::HeaderLines, '-')
            .set_style(TableComponent::MiddleHeaderIntersections, ' ')
            .set_style(TableComponent::VerticalLines, ' ')
            .set_header(self.columns.iter().map(Column::full_heading))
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

fn terminal_grid() -> comfy_table::Table {
    let mut grid = comfy_table::Table::new();
    grid.load_preset(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(TERMINAL_WIDTH);
    grid
}

impl Table {
    pub(crate) fn to_markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule = |column: &Column| if column.numeric { "--:" } else { ":--" }.to_owned();
        let mut text = format!("**{}**\n\n", self.caption);
        text += &line(
            self.columns
                .iter()
                .map(|column| escape(&column.full_heading()))
                .collect(),
        );
        text += &line(self.columns.iter().map(rule).collect());
        for row in 0..self.height {
            text += &line(self.row(row).map(escape).collect());
        }
        for note in &self.notes {
            text += &format!("\n{}\n", escape(note));
        }
        text
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut previous = ' ';
    for character in text.chars() {
        // Brackets make a link only before a parenthesis, so intervals can stay legible.
        if "\\`*_<>|&~$".contains(character) || (previous, character) == (']', '(') {
            escaped.push('\\');
        }
        escaped.push(character);
        previous = character;
    }
    escaped
}
