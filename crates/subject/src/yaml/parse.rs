//! Text to nodes.
//!
//! serde_yaml gives a scalar's spelling only to a caller that already knows it is a scalar. So
//! one pass learns the document's shape, within the limits, and a second reads the text.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error as _, IgnoredAny, MapAccess,
    SeqAccess, Visitor,
};

use super::{Document, Node, Value, excerpt};
use regraft_core::{Error, Result};

const MAX_DEPTH: usize = 32;
const MAX_OPEN_BRACKETS: usize = 256;
/// What a document may grow to once its aliases are expanded: its text, and [`NODE_COST`] a value.
const MAX_EXPANDED: usize = 8 << 20;
const NODE_COST: usize = 32;

pub(super) fn document(document: Arc<Document>) -> Result<Node> {
    check_brackets(&document)?;
    let yaml = || serde_yaml::Deserializer::from_str(&document.text);
    let explain = |error| explain(&document, &error);
    // A syntax error cuts the document short, and must not be taken for a fault in what is left.
    IgnoredAny::deserialize(yaml()).map_err(explain)?;
    let spent = &Cell::new(0);
    let shape = Survey { depth: 0, spent }
        .deserialize(yaml())
        .map_err(explain)?;
    let top = Node {
        document: document.clone(),
        route: Vec::new(),
        key: "".into(),
        value: Value::Null,
    };
    let fill = Fill {
        node: top,
        shape: &shape,
        spent,
    };
    fill.deserialize(yaml()).map_err(explain)
}

/// The scanner takes quadratic time in the depth of brackets, before any limit of ours applies.
fn check_brackets(document: &Document) -> Result<()> {
    let mut open = 0usize;
    for (index, line) in document.text.lines().enumerate() {
        for byte in line.bytes() {
            match byte {
                b'[' | b'{' => open += 1,
                b']' | b'}' => open = open.saturating_sub(1),
                _ => {}
            }
            if open > MAX_OPEN_BRACKETS {
                return Err(document.error(Some(index + 1), too_deep()));
            }
        }
    }
    Ok(())
}

fn too_deep() -> String {
    format!("values are nested deeper than the limit of {MAX_DEPTH} levels")
}

fn explain(document: &Document, error: &serde_yaml::Error) -> Error {
    let message = error.to_string();
    let line = error.location().map(|location| location.line());
    let text = line.and_then(|line| document.text.lines().nth(line.saturating_sub(1)));
    let remedy = if text.is_some_and(|text| text.contains('\t')) {
        "; YAML is indented with spaces, not tabs"
    } else if text.is_some_and(|text| text.starts_with("```")) {
        "; remove the Markdown fence"
    } else if document.text.contains('\u{a0}') {
        "; the file has no-break spaces, which must be ordinary ones"
    } else if message.contains("alias") || message.contains("anchor") {
        "; put a pattern that begins with * in quotes"
    } else if message.contains("while ") || message.contains("not allowed") {
        "; check the indentation, the brackets and the quotes"
    } else {
        ""
    };
    document.error(line, format!("{message}{remedy}"))
}

fn spend<E: serde::de::Error>(spent: &Cell<usize>, cost: usize) -> Result<(), E> {
    spent.set(spent.get() + cost);
    if spent.get() > MAX_EXPANDED {
        return Err(E::custom("the document expands beyond the limit of 8 MiB"));
    }
    Ok(())
}

enum Shape {
    Null,
    Scalar,
    List(Vec<Shape>),
    Map(Vec<(Arc<str>, Shape)>),
}

/// The first pass.
#[derive(Clone, Copy)]
struct Survey<'a> {
    depth: usize,
    spent: &'a Cell<usize>,
}

impl Survey<'_> {
    fn deeper<E: serde::de::Error>(self) -> Result<Self, E> {
        let depth = self.depth + 1;
        if depth > MAX_DEPTH {
            return Err(E::custom(too_deep()));
        }
        Ok(Self { depth, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Survey<'_> {
    type Value = Shape;

    fn deserialize<D: Deserializer<'de>>(self, yaml: D) -> Result<Shape, D::Error> {
        spend(self.spent, NODE_COST)?;
        yaml.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident($type:ty))*) => {
        $(fn $visit<E>(self, _: $type) -> Result<Shape, E> {
            Ok(Shape::Scalar)
        })*
    };
}

impl<'de> Visitor<'de> for Survey<'_> {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a list or a map")
    }

    scalars! {
        visit_bool(bool) visit_i64(i64) visit_i128(i128) visit_u64(u64) visit_u128(u128)
        visit_f64(f64)
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<Shape, E> {
        spend(self.spent, text.len()).map(|()| Shape::Scalar)
    }

    fn visit_unit<E>(self) -> Result<Shape, E> {
        Ok(Shape::Null)
    }

    fn visit_none<E>(self) -> Result<Shape, E> {
        Ok(Shape::Null)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, _: A) -> Result<Shape, A::Error> {
        Err(A::Error::custom("put text that begins with ! in quotes"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Shape, A::Error> {
        let inner = self.deeper()?;
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Shape::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Shape, A::Error> {
        let inner = self.deeper()?;
        let (mut entries, mut seen) = (Vec::new(), HashSet::new());
        while let Some(key) = map.next_key_seed(NewKey(&mut seen))? {
            spend(self.spent, key.len())?;
            entries.push((key, map.next_value_seed(inner)?));
        }
        Ok(Shape::Map(entries))
    }
}

/// Refuses a repeated key while the reader is still on it, so that the error has its line.
struct NewKey<'a>(&'a mut HashSet<Arc<str>>);

impl<'de> DeserializeSeed<'de> for NewKey<'_> {
    type Value = Arc<str>;

    fn deserialize<D: Deserializer<'de>>(self, yaml: D) -> Result<Arc<str>, D::Error> {
        yaml.deserialize_str(self)
    }
}

impl Visitor<'_> for NewKey<'_> {
    type Value = Arc<str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a word as the key")
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<Arc<str>, E> {
        let key: Arc<str> = text.into();
        if !self.0.insert(key.clone()) {
            let key = excerpt(text);
            return Err(E::custom(format!("keep only one `{key}`: it is repeated")));
        }
        Ok(key)
    }
}

/// The second pass: gives `node` its value.
struct Fill<'a> {
    node: Node,
    shape: &'a Shape,
    spent: &'a Cell<usize>,
}

impl<'a> Fill<'a> {
    fn child(&self, index: usize, key: &Arc<str>, shape: &'a Shape) -> Self {
        let mut node = self.node.clone();
        node.route.push(index);
        node.key = key.clone();
        let spent = self.spent;
        Self { node, shape, spent }
    }

    fn with(self, value: Value) -> Node {
        Node { value, ..self.node }
    }
}

impl<'de> DeserializeSeed<'de> for Fill<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, yaml: D) -> Result<Node, D::Error> {
        match self.shape {
            Shape::Null => IgnoredAny::deserialize(yaml).map(|_| self.node),
            Shape::Scalar => yaml.deserialize_str(self),
            Shape::List(_) | Shape::Map(_) => yaml.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Fill<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("what the first pass found")
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<Node, E> {
        // The first pass never saw how long a number's spelling is.
        spend(self.spent, text.len())?;
        Ok(self.with(Value::Scalar(text.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        if let Shape::List(shapes) = self.shape {
            for (index, shape) in shapes.iter().enumerate() {
                items.extend(list.next_element_seed(self.child(index, &self.node.key, shape))?);
            }
        }
        Ok(self.with(Value::List(items.into())))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        if let Shape::Map(shapes) = self.shape {
            for (index, (key, shape)) in shapes.iter().enumerate() {
                map.next_key::<IgnoredAny>()?;
                entries.push(map.next_value_seed(self.child(index, key, shape))?);
            }
        }
        let entries = merge(entries).ok_or_else(|| A::Error::custom("`<<` takes only maps"))?;
        Ok(self.with(Value::Map(entries.into())))
    }
}

/// Applies `<<`: a map's own keys win, then those of the earliest map merged in.
fn merge(mut entries: Vec<Node>) -> Option<Vec<Node>> {
    let Some(index) = entries.iter().position(|entry| entry.key() == "<<") else {
        return Some(entries);
    };
    let merged = entries.remove(index);
    let maps = match &merged.value {
        Value::List(maps) => maps,
        _ => std::slice::from_ref(&merged),
    };
    let mut seen: HashSet<_> = entries.iter().map(|entry| entry.key.clone()).collect();
    for map in maps {
        let Value::Map(inherited) = &map.value else {
            return None;
        };
        let new = inherited
            .iter()
            .filter(|entry| seen.insert(entry.key.clone()));
        entries.extend(new.cloned());
    }
    Some(entries)
}
