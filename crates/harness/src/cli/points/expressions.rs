//! What `regraft points` shows at expression level.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use regraft_core::patch::{Patch, Place};
use regraft_core::source::{PointId, Program};
use regraft_engine::{Levers, Machine, PreparedProject, inquiry};
use regraft_rewrite::{
    Application, Compilations, ExpressionInfo, RewriteCandidate, Rewrites, Schema, Units,
};
use serde::Serialize;

use super::{Args, Row, abridged};
use crate::cli::output;
use crate::setup::{Loaded, names_fault};

#[derive(Serialize)]
struct Statement {
    #[serde(flatten)]
    point: Row,
    applications: Vec<Application>,
    components: Vec<ExpressionInfo>,
}

#[derive(Serialize)]
struct Listed {
    id: String,
    application: String,
    family: String,
    cost: u32,
    weight: f64,
    /// What is replaced, unless it adds a guard or a statement.
    old: Option<String>,
    new: String,
    patch: String,
}

pub(super) fn print(args: &Args, program: Arc<Program>, rows: Vec<(PointId, Row)>) -> Result<()> {
    let units = program.files()[0].is_c().then(|| units(args, &program));
    let rewrites = Rewrites::new(program).with_units(units.transpose()?);
    if args.candidates {
        let mut all = Vec::from_iter(
            rows.iter()
                .flat_map(|(point, _)| candidates(&rewrites, *point)),
        );
        all.sort_by(|one, other| {
            one.cost
                .cmp(&other.cost)
                .then(other.weight.total_cmp(&one.weight))
        });
        return match args.json {
            true => output::print_json(&all),
            false => output::print(output::table(
                ["candidate", "cost", "family", "change"],
                all.into_iter().map(Listed::into_cells),
            )),
        };
    }
    if args.json {
        let statements = rows.into_iter().map(|(id, point)| Statement {
            point,
            applications: rewrites.applications(id),
            components: rewrites.components(id),
        });
        return output::print_json(&Vec::from_iter(statements));
    }
    let cells = rows.into_iter().map(|(id, row)| {
        let mut schemas: Vec<Schema> = rewrites
            .applications(id)
            .iter()
            .map(|it| it.schema)
            .collect();
        schemas.sort();
        schemas.dedup();
        let [number, lines, text] = row.into_cells();
        [
            number,
            lines,
            Vec::from_iter(schemas.iter().map(Schema::to_string)).join(" "),
            text,
        ]
    });
    output::print(output::table(["point", "lines", "schemas", "text"], cells))
}

/// A fault's file is read with the flags of its build, and any other with those of a
/// `compile_commands.json` here.
fn units(args: &Args, program: &Program) -> Result<Arc<Units>> {
    let compilations = if names_fault(&args.file) {
        let machine = Machine::new(1, Levers::FAST)?;
        let project = Loaded::new(&args.file, &[], &[], None)?.project;
        inquiry::compilations(&PreparedProject::new(&machine, project)?)?
    } else {
        let here = Path::new(".");
        (Compilations::of_database(here)?.unwrap_or(Compilations::new(here))).into()
    };
    Ok(Units::new(program.files(), compilations, &[])?.into())
}

fn candidates(rewrites: &Rewrites, point: PointId) -> Vec<Listed> {
    let (program, applications) = (rewrites.program(), rewrites.applications(point));
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let listed = |candidate: &RewriteCandidate| Listed {
        id: candidate.id(program),
        application: (applications.iter().find(|it| it.gives(candidate)))
            .map_or_else(String::new, |it| it.id.clone()),
        family: candidate.family.to_string(),
        cost: candidate.cost,
        weight: candidate.weight(),
        old: matches!(candidate.place(), Place::Part { .. })
            .then(|| text(&program.files()[0].bytes[candidate.span.clone()])),
        new: String::from_utf8_lossy(candidate.text()).into_owned(),
        patch: Patch::from_iter([candidate.edit()]).to_text(program),
    };
    rewrites.peek(point).iter().map(listed).collect()
}

impl Listed {
    fn into_cells(self) -> [String; 4] {
        let new = abridged(&self.new.replace("\n\t", " "));
        let change = match self.old {
            Some(old) => format!("{}  →  {new}", abridged(&old)),
            None => format!(
                "{} with {new}",
                self.patch.split(' ').next().unwrap_or_default()
            ),
        };
        [self.id, self.cost.to_string(), self.family, change]
    }
}
