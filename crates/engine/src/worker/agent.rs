//! Starting the agent in a worker's folder.

use std::{io, slice};

use super::folder::Folder;
use super::pool::Recipe;
use super::protocol::{ForkPoint, Setup};
use super::session::Session;
use regraft_core::Result;
use regraft_subject::project::Tests;

impl Recipe {
    /// Starts the agent in `folder`.
    pub(crate) fn start_agent(
        &self,
        folder: &Folder,
        fork_when: Option<ForkPoint>,
    ) -> Result<Session> {
        let (bench, project) = (&self.bench, &self.bench.project);
        let (runner, args) = match &project.tests {
            Tests::Pytest(args) => ("pytest", args.clone()),
            Tests::Unittest(args) => ("unittest", args.clone()),
            Tests::Django { manage, args } => ("django", [slice::from_ref(manage), args].concat()),
            Tests::Command(_) => return Err(io::Error::other("a test command has no agent").into()),
        };
        let mut command = bench.environment.command(&project.python, folder)?;
        command.arg(bench.machine.agent_file("launch.py"));
        let mut session = self.spawn(command, true, folder)?;
        session.send(&Setup {
            runner,
            args: &args,
            fork_when,
            files: self.files.as_deref(),
            root: &folder.root,
            folder: folder.writable(),
            lent_packages: project.lent_packages.as_slice(),
            targets: (project.targets.iter().map(|it| folder.root.join(&it.path))).collect(),
            meter: self.meter,
            survey: self.probes.is_some(),
        })?;
        Ok(session)
    }
}
