//! How the project's build compiles its C, and libclang's reading of that.

use std::sync::Arc;

use regraft_c::state::Layout;
use regraft_c::{Compilations, Units};
use regraft_core::{Error, Result};

use crate::project::PreparedProject;
use crate::run::last_words;
use crate::worker::Built;

/// Those of `compile_commands.json`, or else those that a build is seen to make.
pub fn compilations(project: &PreparedProject) -> Result<Arc<Compilations>> {
    if let Some(listed) = Compilations::of_database(&project.root)? {
        return Ok(listed.into());
    }
    if project.compilations.get().is_none()
        && let Err(run) = Built::new(project, &[], Layout(0), &mut project.admit()?)?
    {
        return Err(Error::Input(format!(
            "the program does not build; check its build command:\n  {}",
            last_words(&run)
        )));
    }
    Ok(project.compilations.get().cloned().unwrap_or_default())
}

/// None if no target is C. What the `failing` tests expect is an ingredient.
pub fn units(project: &PreparedProject, failing: &[String]) -> Result<Option<Arc<Units>>> {
    if !project.targets().iter().any(|it| it.is_c()) {
        return Ok(None);
    }
    let cases = failing
        .iter()
        .filter_map(|id| project.case(id).ok()?.files.as_ref());
    let outputs = Vec::from_iter(cases.filter_map(|[_, output]| project.read(output)));
    Ok(Some(
        Units::new(project.targets(), compilations(project)?, &outputs)?.into(),
    ))
}
