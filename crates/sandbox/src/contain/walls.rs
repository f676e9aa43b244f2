//! The protections of one command, made ready before the fork and put up after it.

use std::io;
use std::path::{Path, PathBuf};

use super::attributes::{Filter, Supervisor, guard};
use super::linux::{FileRules, Namespaces, write};
use super::mounts::message_queues;
use super::view::Entrance;
use super::{Protections, Workplace};

#[derive(Default)]
pub(super) struct Walls {
    entrance: Option<Entrance>,
    namespaces: Option<Namespaces>,
    rules: Option<FileRules>,
    filter: Option<Filter>,
}

impl Walls {
    /// The supervisor, if there is one, is to be started once the command is.
    pub(super) fn new(
        protections: Protections,
        place: Workplace,
    ) -> io::Result<(Self, Option<Supervisor>)> {
        let namespaces = |folder| protections.namespaces.then(|| Namespaces::new(folder));
        let rules = |folders: &[PathBuf], readable| {
            protections
                .write_rules
                .then(|| FileRules::new(folders, readable))
                .transpose()
        };
        let (mut walls, mut supervisor) = (Self::default(), None);
        match place {
            Workplace::View {
                view,
                root,
                network,
                writable,
            } => {
                walls.entrance = Some(view.entrance(root, network)?);
                walls.namespaces = namespaces(None);
                // A read-only mount does not keep root from writing to a device.
                walls.rules = rules(writable, None)?;
            }
            Workplace::Folder(yard) => {
                let folder = yard.folder;
                let shared_memory = Path::new("/dev/shm");
                let is_covered =
                    protections.namespaces && yard.is_apart && !folder.starts_with(shared_memory);
                // Mounted on /dev/shm, it no longer lies beneath the folder, and needs its own rule.
                let memory = if is_covered {
                    folder.join("shm")
                } else {
                    shared_memory.into()
                };
                walls.namespaces = namespaces(Some(folder)).filter(|_| yard.is_apart);
                walls.rules = rules(&[yard.folders(), vec![memory]].concat(), yard.readable)?;
                let shared = if protections.write_rules {
                    shared_memory
                } else {
                    Path::new("/")
                };
                // Without the rules, no write is refused.
                let refused = yard.refused.filter(|_| protections.write_rules).cloned();
                let guard = protections
                    .guards_attributes
                    .then(|| guard(yard.folders(), shared, refused));
                (walls.filter, supervisor) = guard.transpose()?.unzip();
            }
        }
        Ok((walls, supervisor))
    }

    /// What the reaper shares with the command. Does not allocate.
    pub(super) fn enter(&self) -> io::Result<()> {
        // If the machine runs out of memory, a candidate goes before the harness or the user's work.
        let _ = write(c"/proc/self/oom_score_adj", "1000");
        self.entrance.as_ref().map_or(Ok(()), Entrance::enter)?;
        self.namespaces.as_ref().map_or(Ok(()), Namespaces::enter)
    }

    /// What binds the command alone. Does not allocate.
    pub(super) fn close(&self) -> io::Result<()> {
        if let Some(rules) = &self.rules {
            rules.enforce(self.namespaces.as_ref().and_then(|_| message_queues().ok()))?;
        }
        self.filter.as_ref().map_or(Ok(()), Filter::enforce)
    }
}
