//! What a package tells the person who receives it.

use std::collections::BTreeSet;

use regraft_report::Headline;
use regraft_report::record::{Cell, Experiment, Technique};

/// What differs between packages.
pub(super) struct Contents {
    pub(super) has_every_source: bool,
    pub(super) has_replies: bool,
    pub(super) has_pins: bool,
    /// Those of `report` with which its own tables and figures were made.
    pub(super) options: String,
}

pub(super) fn text(experiment: &Experiment, headline: &Headline, contents: &Contents) -> String {
    let plan = &experiment.plan;
    let rows = |is: &dyn Fn(&Cell) -> bool| {
        let names = BTreeSet::from_iter(
            plan.cells
                .iter()
                .filter(|it| is(it))
                .map(|it| escape(&it.key.algorithm)),
        );
        Some(Vec::from_iter(names).join(", ")).filter(|it| !it.is_empty())
    };
    let interpreters = Vec::from_iter(BTreeSet::from_iter(
        plan.faults.iter().map(|it| escape(&it.interpreter)),
    ))
    .join(", ");
    let mut needs = vec![format!(
        "The tests ran on {interpreters}. Give `run` such an interpreter with `--python`."
    )];
    needs.push(match contents.has_pins {
        true => "`run` installs the packages that `requirements/` lists, with pip. A subject without `requires` uses the interpreter as it is.".to_owned(),
        false => "The subjects use that interpreter as it is, with whatever is installed in it.".to_owned(),
    });
    needs.extend((!contents.has_every_source).then(|| {
        "`run` fetches each subject that is a release or a repository. Patches of those are stored as edit lists, without diffs.".to_owned()
    }));
    needs
        .extend(rows(&|it| it.technique == Technique::Command).map(|it| {
            format!("These rows run outside programs, which may need installing: {it}.")
        }));
    needs.extend(rows(&|it| it.technique == Technique::Model).map(|it| {
        let replay = if contents.has_replies {
            " To use the stored replies instead, add `replay: .` to the row's `model`."
        } else {
            ""
        };
        format!("These rows need the server that the matrix names: {it}.{replay}")
    }));
    let repeats = match rows(&|it| !it.repeats_exactly()) {
        Some(inexact) => format!(
            " These rows need not repeat exactly, as they have a limit of time or run an outside tool or a model: {inexact}."
        ),
        None => String::new(),
    };
    let provenance = plan
        .provenance
        .iter()
        .map(|(label, value)| format!("| {} | {} |\n", escape(label), escape(value)));
    format!(
        include_str!("readme.txt"),
        name = escape(&plan.name),
        headline = escape(&headline.sentences.join(" ")),
        caveats = String::from_iter(
            headline
                .caveats
                .iter()
                .map(|it| format!("\n{}\n", escape(it)))
        ),
        trials = experiment.trials.len(),
        planned = plan.trials().count(),
        as_packed = match &*contents.options {
            "" => String::new(),
            options => format!(
                "\nThe tables and figures in this folder come from `regraft report .{options}`.\n"
            ),
        },
        repeats = repeats,
        needs = needs.join("\n- "),
        provenance = String::from_iter(provenance),
    )
}

/// So that a user's text is not read as Markdown.
fn escape(text: &str) -> String {
    let escaped = text.chars().map(|it| match it {
        _ if it.is_control() => " ".to_owned(),
        '\\' | '`' | '*' | '_' | '<' | '>' | '[' | ']' | '|' | '&' | '~' | '$' => format!("\\{it}"),
        _ => it.to_string(),
    });
    escaped.collect()
}
