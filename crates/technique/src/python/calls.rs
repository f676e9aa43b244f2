//! Answers to the calls of a `regraft.Program`, which a class and an operator both may make.

use regraft_core::patch::Patch;
use regraft_core::source::{PointId, Program};
use regraft_core::{Error, Result};
use serde_json::{Value, json};

use super::wire::{Call, bytes_of, read_patch, text_of, write_patch};

pub(super) fn ask_program(call: Call, program: &Program) -> Result<Value> {
    let variant = |edits| read_patch(edits, program).map(|it| it.apply(program));
    Ok(match call {
        Call::Level => json!(program.level().to_string()),
        Call::Points => Value::from_iter(program.points().iter().enumerate().map(|(index, it)| {
            let (file, source) = (
                &program.files()[it.file].path,
                program.text(PointId::new(index)),
            );
            json!([index, file, it.first_line, it.last_line, text_of(source)])
        })),
        Call::Apply { patch } => {
            let files = variant(patch)?.files(program.files()).into_iter();
            Value::from_iter(files.map(|it| (it.path, text_of(&it.bytes))))
        }
        Call::Diff { patch } => json!(text_of(&variant(patch)?.diff(program.files()))),
        Call::Describe { patch } => json!(read_patch(patch, program)?.to_text(program)),
        Call::Parse { text } => write_patch(&Patch::parse(&text, program)?),
        Call::ParseDiff { diff } => write_patch(&Patch::from_diff(&bytes_of(&diff), program)?),
        _ => {
            return Err(Error::Input(
                "an operator has a program, and no problem".into(),
            ));
        }
    })
}
