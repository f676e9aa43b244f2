//! What `native.py` sends and gets, a line of JSON each. A character stands for one byte.

use regraft_core::patch::{Edit, Patch, Place, Rewrite, Side, Splice};
use regraft_core::source::{PointId, Program};
use regraft_core::{Error, Result};
use regraft_search::Step;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(super) type Edits = Vec<SentEdit>;

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "snake_case")]
pub(super) enum Call {
    /// The search has ended, or the operator has made these edits.
    Done {
        patch: Edits,
    },
    Raised {
        traceback: String,
    },
    Level,
    Points,
    Apply {
        patch: Edits,
    },
    Diff {
        patch: Edits,
    },
    Describe {
        patch: Edits,
    },
    Parse {
        text: String,
    },
    ParseDiff {
        diff: String,
    },
    Tests,
    Original,
    Weights,
    SetWeights {
        weights: Vec<f64>,
    },
    Coverage,
    Localise {
        formula: String,
    },
    Draw {
        seed: String,
    },
    Evaluate {
        patches: Vec<Edits>,
        max_failing: Option<usize>,
    },
    FirstBetter {
        patches: Vec<Edits>,
        than: Score,
    },
    Run {
        patch: Edits,
    },
}

/// None stands for infinity.
#[derive(Deserialize)]
pub(super) struct Score {
    pub patch: Edits,
    pub failing: Option<u32>,
    pub values: Vec<Option<f64>>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind")]
pub(super) enum SentEdit {
    Delete {
        target: usize,
    },
    Replace {
        target: usize,
        ingredient: usize,
    },
    Insert {
        target: usize,
        ingredient: usize,
        side: Named,
    },
    Rewrite {
        target: usize,
        place: SentPlace,
        text: String,
    },
    Splice {
        target: usize,
        file: usize,
        place: (usize, usize),
        text: String,
    },
}

impl SentEdit {
    pub(super) fn rewrites_a_line(&self, program: &Program) -> bool {
        matches!(self, Self::Rewrite { target, .. } if program.points().get(*target).is_some_and(|it| it.is_line()))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Named {
    Before,
    After,
    Guard,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum SentPlace {
    Part(usize, usize),
    Named(Named),
}

pub(super) fn text_of(bytes: &[u8]) -> String {
    bytes.iter().map(|&it| char::from(it)).collect()
}

pub(super) fn bytes_of(text: &str) -> Vec<u8> {
    text.chars().map(|it| it as u8).collect()
}

/// Refuses edits that `program` could not apply.
pub(super) fn read_patch(edits: Edits, program: &Program) -> Result<Patch> {
    edits.into_iter().map(|it| read_edit(it, program)).collect()
}

fn read_edit(edit: SentEdit, program: &Program) -> Result<Edit> {
    let count = program.points().len();
    let point = |index| match index < count {
        true => Ok(PointId::new(index)),
        false => Err(Error::Input(format!(
            "there is no point {index}; the program has {count}, numbered from 0"
        ))),
    };
    let side_of = |name| match name {
        Named::Before => Ok(Side::Before),
        Named::After => Ok(Side::After),
        Named::Guard => Err(Error::Input(
            "`guard` is no side; use before or after".into(),
        )),
    };
    Ok(match edit {
        SentEdit::Delete { target } => Edit::Delete {
            target: point(target)?,
        },
        SentEdit::Replace { target, ingredient } => Edit::Replace {
            target: point(target)?,
            ingredient: point(ingredient)?,
        },
        SentEdit::Insert {
            target,
            ingredient,
            side,
        } => Edit::Insert {
            target: point(target)?,
            ingredient: point(ingredient)?,
            side: side_of(side)?,
        },
        SentEdit::Rewrite {
            target,
            place,
            text,
        } => {
            let place = match place {
                SentPlace::Part(start, end) => Place::Part { start, end },
                SentPlace::Named(Named::Guard) => Place::Guard,
                SentPlace::Named(side) => Place::Beside(side_of(side)?),
            };
            let (target, text) = (point(target)?, bytes_of(&text).into());
            let edit = Edit::Rewrite {
                target,
                rewrite: Rewrite { place, text },
            };
            // Reading an edit's text checks that its place lies in the statement.
            Patch::parse(&Patch::from_iter([edit.clone()]).to_text(program), program)?;
            edit
        }
        SentEdit::Splice {
            file,
            place: (start, end),
            text,
            ..
        } => {
            let bytes = (program.files().get(file)).and_then(|it| it.bytes.get(start..end));
            bytes.ok_or_else(|| Error::Input("a splice names bytes that no target has".into()))?;
            let text = bytes_of(&text).into();
            Edit::splicing(
                Splice {
                    file,
                    start,
                    end,
                    text,
                },
                program,
            )
        }
    })
}

pub(super) fn write_patch(patch: &Patch) -> Value {
    let name = |side| match side {
        Side::Before => Named::Before,
        Side::After => Named::After,
    };
    let edits = patch.edits().iter().map(|edit| {
        let target = edit.target().index();
        let ingredient = edit.ingredient().map_or(0, PointId::index);
        match edit {
            Edit::Replace { .. } => SentEdit::Replace { target, ingredient },
            Edit::Insert { side, .. } => SentEdit::Insert {
                target,
                ingredient,
                side: name(*side),
            },
            Edit::Rewrite { rewrite, .. } => SentEdit::Rewrite {
                target,
                place: match rewrite.place {
                    Place::Part { start, end } => SentPlace::Part(start, end),
                    Place::Beside(side) => SentPlace::Named(name(side)),
                    _ => SentPlace::Named(Named::Guard),
                },
                text: text_of(&rewrite.text),
            },
            Edit::Splice { splice, .. } => SentEdit::Splice {
                target,
                file: splice.file,
                place: (splice.start, splice.end),
                text: text_of(&splice.text),
            },
            _ => SentEdit::Delete { target },
        }
    });
    json!(Vec::from_iter(edits))
}

/// The fields of a `Score`, whose evaluation is counted from `before`.
pub(super) fn write_step(step: &Step, before: usize) -> Value {
    json!([
        write_patch(&step.patch),
        step.failing,
        step.values,
        step.evaluation - before
    ])
}
