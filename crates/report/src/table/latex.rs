//! A table in LaTeX, for a document that loads `booktabs` and `graphicx`.

use std::ops::Range;

use super::{Column, Table};

/// A longer table continues in another float: `longtable` does not work in two-column papers.
const ROWS_A_FLOAT: usize = 36;

/// About the characters that fit one column of a paper, with a little shrinking.
const COLUMN_WIDTH: usize = 66;

/// A table spans both columns of a paper if it needs them, or if `two_columns` asks for that.
pub(crate) fn latex(name: &str, table: &Table, two_columns: bool) -> String {
    let widest = |column: &Column| {
        let texts = column.texts.iter().chain([&column.heading]);
        texts.map(|it| it.chars().count() + 2).max().unwrap_or(0)
    };
    let is_wide = two_columns || table.columns.iter().map(widest).sum::<usize>() > COLUMN_WIDTH;
    let kind = if is_wide { "table*" } else { "table" };
    let floats: Vec<String> = (0..table.height.max(1))
        .step_by(ROWS_A_FLOAT)
        .map(|first| {
            float(
                kind,
                name,
                table,
                first..table.height.min(first + ROWS_A_FLOAT),
            )
        })
        .collect();
    // LaTeX can hold back only so many floats.
    format!(
        "% Needs \\usepackage{{booktabs,graphicx}}\n{}",
        floats.join("\\clearpage\n")
    )
}

fn float(kind: &str, name: &str, table: &Table, rows: Range<usize>) -> String {
    let caption = escape(&table.caption);
    let alignment: String = table
        .columns
        .iter()
        .map(|column| if column.numeric { 'r' } else { 'l' })
        .collect();
    let mut lines = vec![
        format!(r"\begin{{{kind}}}[tp]"),
        r"\centering\small\setlength{\tabcolsep}{4pt}\setlength{\abovetopsep}{4pt}".to_owned(),
        match rows.start {
            0 => format!(r"\caption{{{caption}}}\label{{tab:{name}}}"),
            _ => format!(r"\addtocounter{{table}}{{-1}}\caption[]{{{caption} (continued)}}"),
        },
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%".to_owned(),
        format!(r"\begin{{tabular}}{{{alignment}}}"),
        r"\toprule".to_owned(),
    ];
    lines.extend(upper_headings(table));
    lines.push(line(
        table.columns.iter().map(|column| escape(&column.heading)),
    ));
    lines.push(r"\midrule".to_owned());
    for row in rows.clone() {
        if row > rows.start && row == table.height - table.footer {
            lines.push(r"\midrule".to_owned());
        }
        lines.push(line(table.row(row).map(escape)));
    }
    lines.extend([r"\bottomrule", r"\end{tabular}}"].map(String::from));
    if !table.notes.is_empty() && rows.end == table.height {
        let notes = escape(&table.notes.join(" "));
        lines.push(format!(
            r"\par\smallskip\parbox{{\linewidth}}{{\footnotesize\raggedright {notes}}}"
        ));
    }
    lines.push(format!("\\end{{{kind}}}\n"));
    lines.join("\n")
}

fn upper_headings(table: &Table) -> Option<String> {
    let (mut headings, mut rules, mut done) = (Vec::new(), String::new(), 0);
    for (heading, span) in table.upper_headings() {
        headings.push(format!(
            r"\multicolumn{{{span}}}{{c}}{{{}}}",
            escape(heading)
        ));
        if !heading.is_empty() {
            rules += &format!(r"\cmidrule(lr){{{}-{}}}", done + 1, done + span);
        }
        done += span;
    }
    (done > 0).then(|| format!("{}\n{rules}", line(headings.into_iter())))
}

fn line(cells: impl Iterator<Item = String>) -> String {
    // The braces keep a leading `[` or `*` from being read as an argument of the line before.
    let cells = cells.map(|cell| {
        if cell.starts_with(['[', '*', '(', ' ']) {
            format!("{{}}{cell}")
        } else {
            cell
        }
    });
    format!(r"{} \\", cells.collect::<Vec<_>>().join(" & "))
}

pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            '\\' => escaped += r"\textbackslash{}",
            '^' => escaped += r"\textasciicircum{}",
            '~' => escaped += r"\textasciitilde{}",
            '<' => escaped += r"\textless{}",
            '>' => escaped += r"\textgreater{}",
            '|' => escaped += r"\textbar{}",
            '"' => escaped += r"\texttt{\char34}",
            '†' => escaped += r"$^\dagger$",
            '“' => escaped += "``",
            '”' => escaped += "''",
            '–' => escaped += r"\textendash{}",
            '∞' => escaped += r"$\infty$",
            // These would join the character before them in a ligature.
            '-' | '`' | '\'' if escaped.ends_with([character, '!', '?']) => {
                escaped.extend(['{', '}', character])
            }
            ' '..='~' => escaped.push(character),
            'À'..='ÿ' if !"ÐðÞþ×÷".contains(character) => escaped.push(character),
            // pdfLaTeX stops at a character that its fonts lack.
            _ => escaped += &format!("{{[U+{:04X}]}}", u32::from(character)),
        }
    }
    escaped
}
