//! Text to nodes, within limits on depth and on what aliases expand to.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use regraft_core::{Error, Result};
use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, Span};

use super::node::{Node, Value, excerpt};

const MAX_DEPTH: usize = 32;
/// What a document may grow to once its aliases are expanded: its text, and [`NODE_COST`] a value.
const MAX_EXPANDED: usize = 8 << 20;
const NODE_COST: usize = 32;
const NULLS: [&str; 5] = ["", "~", "null", "Null", "NULL"];

/// Gives `top` the value that `text` spells.
pub(super) fn document(top: Node, text: &str) -> Result<Node> {
    let events: Vec<_> = Parser::new_from_str(text)
        .collect::<Result<_, _>>()
        .map_err(|error| explain(&top, text, &error))?;
    let mut starts =
        (0..events.len()).filter(|&at| matches!(events[at].0, Event::DocumentStart(_)));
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

fn explain(top: &Node, text: &str, error: &ScanError) -> Error {
    let (problem, line) = (error.info(), error.marker().line());
    if problem.contains("recursion limit") {
        return top.error_at(Some(line), too_deep());
    }
    let written = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let remedy = if written.contains('\t') {
        "YAML is indented with spaces, not tabs"
    } else if written.starts_with("```") {
        "remove the Markdown fence"
    } else if text.contains('\u{a0}') {
        "the file has no-break spaces, which must be ordinary ones"
    } else if problem.contains("alias") || problem.contains("anchor") {
        "put a pattern that begins with * in quotes"
    } else if problem.starts_with("invalid indentation in") {
        "close each bracket and quote, and indent a value's later lines further than its key"
    } else {
        "check the indentation, the brackets and the quotes"
    };
    let column = error.marker().col() + 1;
    top.error_at(
        Some(line),
        format!("{problem} at column {column}; {remedy}"),
    )
}

/// Reads the events of a well-formed document. An alias reads those of its anchor again.
struct Reader<'a> {
    events: &'a [(Event<'a>, Span)],
    /// The position of each anchor's event.
    anchors: HashMap<usize, usize>,
    spent: usize,
}

impl Reader<'_> {
    fn line(&self, at: usize) -> Option<usize> {
        Some(self.events[at].1.start.line())
    }

    /// Gives `node` the value whose events begin `at`, and moves past them.
    fn node(&mut self, node: Node, at: &mut usize, depth: usize) -> Result<Node> {
        let (start, line) = (*at, self.line(*at));
        let refuse = |why: &str| Err(node.error_at(line, why));
        let event = &self.events[start].0;
        *at += 1;
        let (anchor, tag, length) = match event {
            Event::Scalar(text, _, anchor, tag) => (anchor, tag, text.len()),
            Event::SequenceStart(..) | Event::MappingStart(..) if depth == MAX_DEPTH => {
                return refuse(&too_deep());
            }
            Event::SequenceStart(anchor, tag) | Event::MappingStart(anchor, tag) => {
                (anchor, tag, 0)
            }
            Event::Alias(anchor) if let Some(&(mut anchored)) = self.anchors.get(anchor) => {
                return self.node(node, &mut anchored, depth);
            }
            _ => return refuse("a value is missing"),
        };
        self.anchors.insert(*anchor, start);
        self.spent += NODE_COST + length;
        if self.spent > MAX_EXPANDED {
            return refuse("the document expands beyond the limit of 8 MiB");
        }
        if tag.as_ref().is_some_and(|tag| !tag.is_yaml_core_schema()) {
            return refuse("put text that begins with ! in quotes");
        }
        let value = match event {
            Event::Scalar(text, ScalarStyle::Plain, ..)
                if NULLS.contains(&&**text)
                    && tag.as_ref().is_none_or(|it| it.suffix == "null") =>
            {
                Value::Null
            }
            Event::Scalar(text, ..) => Value::Scalar(Arc::from(&**text)),
            Event::SequenceStart(..) => Value::List(self.items(&node, at, depth + 1)?.into()),
            _ => Value::Map(self.entries(&node, at, depth + 1)?.into()),
        };
        Ok(Node { value, ..node })
    }

    fn items(&mut self, list: &Node, at: &mut usize, depth: usize) -> Result<Vec<Node>> {
        let mut items = Vec::new();
        while self.events[*at].0 != Event::SequenceEnd {
            let item = list.child(Arc::clone(&list.key), self.line(*at));
            items.push(self.node(item, at, depth)?);
        }
        *at += 1;
        Ok(items)
    }

    fn entries(&mut self, map: &Node, at: &mut usize, depth: usize) -> Result<Vec<Node>> {
        let (mut entries, mut seen) = (Vec::new(), HashSet::new());
        while self.events[*at].0 != Event::MappingEnd {
            let (first, line) = (&self.events[*at].0, self.line(*at));
            let key = match (self.node(map.clone(), at, depth)?.value, first) {
                (Value::Scalar(key), _) => key,
                (_, Event::Scalar(null, ..)) => Arc::from(&**null),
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
