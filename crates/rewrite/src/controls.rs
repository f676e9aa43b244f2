//! Variants that ought to fail if the tests pin a patch down: its opposite, and the program without
//! the code that it edits.

use std::ops::Range;

use regraft_core::diff::differing;
use regraft_core::patch::{Edit, Patch, Place, Rewrite, Variant};
use regraft_core::source::{Level, PointId, PointOptions, Program, SourceFile, StatementKind};

use crate::tokens::token_spans;

const OPPOSITES: [[&str; 2]; 10] = [
    ["+", "-"],
    ["+=", "-="],
    ["<", ">"],
    ["<=", ">="],
    ["==", "!="],
    ["min", "max"],
    ["any", "all"],
    ["True", "False"],
    ["lower", "upper"],
    ["lstrip", "rstrip"],
];

/// Those of the first change in a variant of `program`.
pub fn controls(variant: &Variant, program: &Program) -> Vec<Variant> {
    let Some((file, new)) = variant.changed().first() else {
        return Vec::new();
    };
    let original = &program.files()[*file];
    let (_, added) = differing(&original.bytes, new);
    let spans = token_spans(new).filter(|it| it.start < added.end && added.start < it.end);
    let opposite = spans.into_iter().find_map(|span| {
        let pair = OPPOSITES
            .iter()
            .find(|it| it.iter().any(|it| it.as_bytes() == &new[span.clone()]))?;
        let other = pair.iter().find(|it| it.as_bytes() != &new[span.clone()])?;
        Some([&new[..span.start], other.as_bytes(), &new[span.end..]].concat())
    });
    // A patch that only takes code away has left none to take.
    let without = (!added.is_empty()).then(|| without(original.with_bytes(new), added.start));
    let texts = opposite
        .into_iter()
        .chain(without.flatten().into_iter().flatten());
    let others = variant.changed().iter().skip(1).cloned();
    let variants =
        texts.map(|text| Variant::new(program.files(), others.clone().chain([(*file, text)])));
    variants.filter(|it| !it.changed().is_empty()).collect()
}

/// The file without the statement at an offset or, if that is an `if`, with each branch forced.
fn without(file: SourceFile, offset: usize) -> Option<Vec<Vec<u8>>> {
    let module = file
        .language()
        .expressions()?
        .read(&file.bytes, &file.structure()?)?;
    let program = Program::new(vec![file], Level::Statement, PointOptions::default()).ok()?;
    let mut statements = program.structure(0)?.statements().iter();
    let number = statements.rposition(|it| it.span.contains(&offset))?;
    let index = program
        .points()
        .iter()
        .position(|it| it.statement == Some(number))?;
    let (target, statement) = (PointId::new(index), &module.statements[number]);
    let edits = match (statement.kind, statement.test()) {
        (StatementKind::If | StatementKind::Elif, Some(test)) => {
            let Range { start, end } = module.bytes_within(statement, &test.span);
            let forced = |text: &[u8]| Rewrite {
                place: Place::Part { start, end },
                text: text.into(),
            };
            Vec::from(
                [forced(b"True"), forced(b"False")]
                    .map(|rewrite| Edit::Rewrite { target, rewrite }),
            )
        }
        _ => vec![Edit::Delete { target }],
    };
    let text = |edit| {
        Patch::from_iter([edit])
            .apply(&program)
            .files(program.files())
            .remove(0)
            .bytes
    };
    Some(edits.into_iter().map(text).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_is_turned_round_and_taken_out() {
        for (old, new, expected) in [
            (
                "a = b\nc\n",
                "a = b + 1\nc\n",
                &["a = b - 1\nc\n", "pass\nc\n"][..],
            ),
            (
                "if a: b\n",
                "if a.c: b\n",
                &["if True: b\n", "if False: b\n"],
            ),
            ("a\nb\n", "a\n", &[]),
        ] {
            let file = SourceFile {
                path: "m.py".into(),
                bytes: old.into(),
            };
            let program = Program::new(vec![file], Level::Line, PointOptions::default()).unwrap();
            let controls = controls(&Variant::new(program.files(), [(0, new.into())]), &program);
            let texts = controls
                .iter()
                .map(|it| str::from_utf8(&it.changed()[0].1).unwrap());
            assert_eq!(Vec::from_iter(texts), expected);
        }
    }
}
