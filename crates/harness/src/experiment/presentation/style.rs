//! Reads the keys that say what a report shows, and how.

use std::ops::RangeInclusive;

use regraft_core::Result;
use regraft_core::file::read_at_most;
use regraft_report::{Criterion, Font, Selector, Style};
use regraft_subject::yaml::Node;

const KEYS: [&str; 18] = [
    "title",
    "faults",
    "rows",
    "leave_out",
    "names",
    "measures",
    "rank_by",
    "baseline",
    "compare",
    "tables",
    "figures",
    "single_faults",
    "columns",
    "width",
    "font",
    "font_size",
    "greyscale",
    "scale",
];
const CRITERIA: &str = "plausible, held_out, same_tree or correct";
const MAX_FONT_BYTES: u64 = 64 << 20;

pub(super) fn read_style(keys: &Node) -> Result<Style> {
    keys.check_keys(&KEYS)?;
    let mut style = Style::default();
    for value in keys.entries()? {
        match value.key() {
            "title" => style.title = Some(value.word()?.to_owned()),
            "faults" => style.faults = selectors(value.filled_list()?)?,
            "rows" => style.rows = selectors(value.filled_list()?)?,
            "leave_out" => style.leave_out = selectors(value.list()?)?,
            "names" => {
                let name = |it: &Node| Ok((selector_of(it, it.key()), it.word()?.to_owned()));
                style.names = value.entries()?.iter().map(name).collect::<Result<_>>()?;
            }
            "measures" => read_measures(value, &mut style)?,
            "rank_by" => style.rank_by = value.parse(CRITERIA)?,
            "baseline" => style.baseline = Some(selector(value)?),
            "compare" => style.compare = read_pairs(value)?,
            "tables" => style.tables = Some(selectors(value.list()?)?),
            "figures" => style.figures = Some(selectors(value.list()?)?),
            "single_faults" => style.single_faults = Some(value.flag()?),
            "columns" => {
                style.two_columns = value.parse_if("1 or 2", |it| [1_u8, 2].contains(it))? == 2
            }
            "width" => style.width = Some(number(value, "inches", 3.0..=12.0)?),
            "font" => style.font = read_font(value)?,
            "font_size" => style.font_size = number(value, "points", 5.0..=10.0)?,
            "greyscale" => style.greyscale = value.flag()?,
            _ => {
                let is_known = |it: &String| it == "log" || it == "linear";
                style.linear = value.parse_if("log or linear", is_known)? == "linear";
            }
        }
    }
    Ok(style)
}

fn selector_of(node: &Node, text: &str) -> Selector {
    Selector {
        text: text.trim().to_owned(),
        place: node.error("").to_string(),
    }
}

fn selector(node: &Node) -> Result<Selector> {
    Ok(selector_of(node, node.word()?))
}

fn selectors(nodes: &[Node]) -> Result<Vec<Selector>> {
    nodes.iter().map(selector).collect()
}

fn read_pairs(pairs: &Node) -> Result<Vec<[Selector; 2]>> {
    let pair = |it: &Node| match it.list()? {
        [a, b] => Ok([selector(a)?, selector(b)?]),
        _ => Err(it.error("`compare` lists pairs of rows, as in [[mine, tabu], [mine, random]]")),
    };
    pairs.filled_list()?.iter().map(pair).collect()
}

fn read_measures(measures: &Node, style: &mut Style) -> Result<()> {
    (style.criteria, style.costs) = (Vec::new(), Vec::new());
    for measure in measures.filled_list()? {
        match measure.parse::<Criterion>("") {
            Ok(criterion) => style.criteria.push(criterion),
            Err(_) => style
                .costs
                .push(measure.parse(&format!("evaluations, time, {CRITERIA}"))?),
        }
    }
    Ok(())
}

fn number(node: &Node, unit: &str, range: RangeInclusive<f64>) -> Result<f64> {
    let what = format!(
        "a number of {unit} from {} to {}",
        range.start(),
        range.end()
    );
    node.parse_if(&what, |it| range.contains(it))
}

fn read_font(font: &Node) -> Result<Font> {
    Ok(match &*font.word()?.to_lowercase() {
        "sans" => Font::Sans,
        "condensed" => Font::Condensed,
        "serif" => Font::Serif,
        _ if font.path()?.is_file() => Font::File(
            selector(font)?,
            read_at_most(&font.path()?, MAX_FONT_BYTES)?,
        ),
        _ => {
            return Err(font.expected("sans, condensed, serif, or the path of a .ttf or .otf file"));
        }
    })
}
