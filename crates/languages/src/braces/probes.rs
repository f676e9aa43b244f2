//! Puts a probe before each statement in the functions of a C or C++ file. No line moves.

use regraft_core::source::{SourceFile, Structure};
use regraft_core::text::{Lines, identifiers};

use super::grammar::{C, CPP};
use super::tree::BracesTree;

/// The file with the expression that `probe` gives for each statement's number, and its statements.
/// None if it is in another language.
pub fn probed(file: &SourceFile, probe: &dyn Fn(usize) -> String) -> Option<(Vec<u8>, Structure)> {
    let grammar = [C, CPP]
        .into_iter()
        .find(|it| it.name == file.language().name())?;
    let bytes = &file.bytes;
    let BracesTree {
        structure,
        settings,
    } = BracesTree::new(&grammar, bytes, &Lines::new(bytes));
    // Such a function may call nothing that is unknown to the compiler.
    let is_constant = |function| {
        let mut words = identifiers(&bytes[structure.own_span(function)]);
        words.any(|(word, _)| word == b"constexpr" || word == b"consteval")
    };
    let (mut out, mut copied) = (Vec::new(), 0);
    for (number, (statement, setting)) in structure.statements().iter().zip(settings).enumerate() {
        let before = &bytes[..setting.lead];
        let last_line = before.rsplit(|&it| it == b'\n').next().unwrap_or_default();
        if statement.function.is_none_or(is_constant)
            || statement.kind.is_definition()
            || last_line.trim_ascii().starts_with(b"#pragma")
        {
            continue;
        }
        // After a directive or a macro it may be a body, although the grammar does not see one.
        let is_free = matches!(before.last(), Some(b';' | b'{' | b'}' | b':')) && !setting.is_sole;
        let text = match is_free || setting.declares {
            true => format!("{}; ", probe(number)),
            false => format!("if ({}, 0) {{}} else ", probe(number)),
        };
        out.extend(
            bytes[copied..statement.span.start]
                .iter()
                .chain(text.as_bytes()),
        );
        copied = statement.span.start;
    }
    out.extend(&bytes[copied..]);
    Some((out, structure))
}
