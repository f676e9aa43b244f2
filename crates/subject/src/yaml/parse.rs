//! Text to nodes, within limits on depth and on what aliases expand to.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use libyaml_safer::{Event, EventData, Parser, ScalarStyle};
use regraft_core::{Error, Result};

use super::node::{Node, Value, excerpt};

const MAX_DEPTH: usize = 32;
/// What a document may grow to once its aliases are expanded: its text, and [`NODE_COST`] a value.
const MAX_EXPANDED: usize = 8 << 20;
const NODE_COST: usize = 32;
const CORE_TAG: &str = "tag:yaml.org,2002:";
/// Stands for a `!` in a word that a comma ends: the parser panics on a tag such as `[!a, b]`.
const BANG: &str = "\u{10fffd}";
const NULLS: [&str; 5] = ["", "~", "null", "Null", "NULL"];

/// Gives `top` the value that `text` spells.
pub(super) fn document(top: Node, text: &str) -> Result<Node> {
    let events = events(&top, text)?;
    let mut starts =
        (0..events.len()).filter(|&at| matches!(events[at].data, EventData::DocumentStart { .. }));
    let mut reader = Reader {
        events: &events,
        anchors: HashMap::new(),
        spent: 0,
    };
    match (starts.next(), starts.next()) {
        (None, _) => Ok(top),
        (Some(start), None) => reader.node(top, &mut (start + 1), 0),
        (_, Some(second)) => {
            let why = "the file holds more than one document; keep one";
            Err(top.error_at(reader.line(second), why))
        }
    }
}

fn too_deep() -> String {
    format!("values are nested deeper than the limit of {MAX_DEPTH} levels")
}

/// Depth is checked as they come, since the parser slows with each open bracket.
fn events(top: &Node, text: &str) -> Result<Vec<Event>> {
    let is_apart = |it: char| it.is_whitespace() || it == ',';
    let words = text.split_inclusive(is_apart);
    let mut hidden = String::from_iter(
        words.map(|it| it.replace('!', if it.ends_with(',') { BANG } else { "!" })),
    );
    // It also panics where the text ends within an escape or a block of text.
    let last_line = text.rsplit(['\n', '\r']).next().unwrap_or_default();
    hidden.extend((!last_line.is_empty()).then_some('\n'));
    let (mut parser, mut events, mut depth) = (Parser::new(), Vec::new(), 0);
    parser.set_input(hidden.as_bytes());
    for event in parser {
        let mut event = event.map_err(|error| explain(top, text, &error))?;
        let has_added_break =
            event.end_mark.index as usize == hidden.len() && !last_line.trim().is_empty();
        match &mut event.data {
            EventData::Scalar { value, .. } if has_added_break && value.ends_with('\n') => {
                value.pop();
            }
            EventData::SequenceStart { .. } | EventData::MappingStart { .. } => depth += 1,
            EventData::SequenceEnd | EventData::MappingEnd => depth -= 1,
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(top.error_at(Some(event.start_mark.line as usize + 1), too_deep()));
        }
        events.push(event);
    }
    Ok(events)
}

fn explain(top: &Node, text: &str, error: &libyaml_safer::Error) -> Error {
    let Some(mark) = error.problem_mark() else {
        return top.error_at(None, format!("{}; remove them", error.problem()));
    };
    let (problem, line) = (error.problem(), mark.line as usize + 1);
    let context = error.context().unwrap_or_default();
    let written = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let remedy = if written.contains('\t') {
        "YAML is indented with spaces, not tabs"
    } else if written.starts_with("```") {
        "remove the Markdown fence"
    } else if text.contains('\u{a0}') {
        "the file has no-break spaces, which must be ordinary ones"
    } else if context.contains("alias") || context.contains("anchor") {
        "put a pattern that begins with * in quotes"
    } else {
        "check the indentation, the brackets and the quotes"
    };
    let column = mark.column + 1;
    top.error_at(
        Some(line),
        format!("{problem} at column {column}; {remedy}"),
    )
}

/// Reads the events of a well-formed document. An alias reads those of its anchor again.
struct Reader<'a> {
    events: &'a [Event],
    /// The position of each anchor's event.
    anchors: HashMap<&'a str, usize>,
    spent: usize,
}

impl Reader<'_> {
    fn line(&self, at: usize) -> Option<usize> {
        Some(self.events[at].start_mark.line as usize + 1)
    }

    /// Gives `node` the value whose events begin `at`, and moves past them.
    fn node(&mut self, node: Node, at: &mut usize, depth: usize) -> Result<Node> {
        let (start, line) = (*at, self.line(*at));
        let refuse = |why: &str| Err(node.error_at(line, why));
        let event = &self.events[start].data;
        *at += 1;
        let (anchor, tag, length) = match event {
            EventData::Scalar {
                value, anchor, tag, ..
            } => (anchor, tag, value.len()),
            // An alias may hold itself.
            EventData::SequenceStart { .. } | EventData::MappingStart { .. }
                if depth == MAX_DEPTH =>
            {
                return refuse(&too_deep());
            }
            EventData::SequenceStart { anchor, tag, .. }
            | EventData::MappingStart { anchor, tag, .. } => (anchor, tag, 0),
            EventData::Alias { anchor } => {
                return match self.anchors.get(&**anchor) {
                    Some(&(mut anchored)) => self.node(node, &mut anchored, depth),
                    None => refuse(
                        "there is no such anchor; put a pattern that begins with * in quotes",
                    ),
                };
            }
            _ => return refuse("a value is missing"),
        };
        self.anchors
            .extend(anchor.as_deref().map(|name| (name, start)));
        self.spent += NODE_COST + length;
        if self.spent > MAX_EXPANDED {
            return refuse("the document expands beyond the limit of 8 MiB");
        }
        let is_hidden_tag = matches!(event, EventData::Scalar { value, style: ScalarStyle::Plain, .. } if value.starts_with(BANG));
        if is_hidden_tag || tag.as_ref().is_some_and(|tag| !tag.starts_with(CORE_TAG)) {
            return refuse("put text that begins with ! in quotes");
        }
        let value = match event {
            EventData::Scalar {
                value,
                style: ScalarStyle::Plain,
                ..
            } if NULLS.contains(&&**value)
                && tag.as_ref().is_none_or(|it| it.ends_with(":null")) =>
            {
                Value::Null
            }
            EventData::Scalar { value, .. } => Value::Scalar(value.replace(BANG, "!").into()),
            EventData::SequenceStart { .. } => {
                Value::List(self.items(&node, at, depth + 1)?.into())
            }
            _ => Value::Map(self.entries(&node, at, depth + 1)?.into()),
        };
        Ok(Node { value, ..node })
    }

    fn items(&mut self, list: &Node, at: &mut usize, depth: usize) -> Result<Vec<Node>> {
        let mut items = Vec::new();
        while self.events[*at].data != EventData::SequenceEnd {
            let item = list.child(Arc::clone(&list.key), self.line(*at));
            items.push(self.node(item, at, depth)?);
        }
        *at += 1;
        Ok(items)
    }

    fn entries(&mut self, map: &Node, at: &mut usize, depth: usize) -> Result<Vec<Node>> {
        let (mut entries, mut seen) = (Vec::new(), HashSet::new());
        while self.events[*at].data != EventData::MappingEnd {
            let (first, line) = (&self.events[*at].data, self.line(*at));
            let key = match (self.node(map.clone(), at, depth)?.value, first) {
                (Value::Scalar(key), _) => key,
                (_, EventData::Scalar { value, .. }) => Arc::from(&**value),
                _ => return Err(map.error_at(line, "a key must be a word")),
            };
            if !seen.insert(Arc::clone(&key)) {
                let why = format!("keep only one `{}`: it is repeated", excerpt(&key));
                return Err(map.error_at(line, why));
            }
            entries.push(self.node(map.child(key, line), at, depth)?);
        }
        *at += 1;
        merge(entries)
    }
}

/// Applies `<<`: a map's own keys win, then those of the earliest map merged in.
fn merge(mut entries: Vec<Node>) -> Result<Vec<Node>> {
    let Some(index) = entries.iter().position(|entry| entry.key() == "<<") else {
        return Ok(entries);
    };
    let merged = entries.remove(index);
    let maps = match &merged.value {
        Value::List(maps) => maps,
        _ => std::slice::from_ref(&merged),
    };
    let mut seen: HashSet<_> = entries.iter().map(|entry| entry.key.clone()).collect();
    for map in maps {
        let Value::Map(inherited) = &map.value else {
            return Err(merged.error("`<<` takes only maps"));
        };
        let new = inherited
            .iter()
            .filter(|entry| seen.insert(entry.key.clone()));
        entries.extend(new.cloned());
    }
    Ok(entries)
}
