//! A table in Markdown.

use super::{Column, Table};

pub(crate) fn markdown(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = |column: &Column| if column.numeric { "--:" } else { ":--" }.to_owned();
    let mut text = format!("**{}**\n\n", escape(&table.caption));
    text += &line(
        table
            .columns
            .iter()
            .map(|column| escape(&column.full_heading()))
            .collect(),
    );
    text += &line(table.columns.iter().map(rule).collect());
    for row in 0..table.height {
        text += &line(table.row(row).map(escape).collect());
    }
    for note in &table.notes {
        text += &format!("\n{}\n", escape(note));
    }
    text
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
