//! What makes a fault the same from one run to the next, besides its fingerprint.
//!
//! A fault's random streams are keyed by its `id` or its content, and never by its folder, so that
//! moving it changes no trial. A fault that a results folder already has keeps what is stored
//! there. Plans of the first release store nothing: their streams are keyed by the fault's name,
//! and their fingerprints have no list of files beside them.

use std::collections::{BTreeMap, HashSet};

use regraft_engine::ListedFiles;
use regraft_report::record::Fault;
use serde::{Deserialize, Serialize};

use super::applied::{Applied, Identity};

/// Those of a plan's faults.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Identities {
    faults: BTreeMap<String, Identity>,
    /// Each is named by its hash when it was first stored. Many faults share one.
    listed: BTreeMap<String, ListedFiles>,
    /// The stored name and the present one of each fault that has moved.
    #[serde(skip)]
    pub(super) renamed: Vec<(String, String)>,
}

impl Identities {
    /// Gives each of `applied` the identity of the stored fault that it is, or else a new one.
    pub(crate) fn assign(applied: &mut [Applied], stored: &[Fault], earlier: &Self) -> Self {
        let names: HashSet<_> = applied.iter().map(|it| it.fault.id()).collect();
        let mut identities = Self::default();
        for applied in applied {
            let (name, listed) = (applied.fault.id(), applied.files.listed().clone());
            match earlier.recognise(applied, stored, &names) {
                Some(known) => {
                    identities.copy(earlier, &known.id, name);
                    if known.id != name {
                        tracing::info!("{name} is stored as {}, and keeps its trials", known.id);
                        identities.renamed.push((known.id.clone(), name.to_owned()));
                    }
                }
                None => {
                    let identity = new_identity(applied, &listed);
                    identities.faults.insert(name.to_owned(), identity);
                }
            }
            applied.identity = identities.of(name);
            match &applied.identity.listed {
                Some(list) => identities.add_list(list, &listed),
                None => applied.files = applied.files.without_list().into(),
            }
        }
        identities
    }

    /// The stored fault with the same inputs: under its own name, or under one that has left the matrix.
    fn recognise<'a>(
        &self,
        applied: &Applied,
        stored: &'a [Fault],
        names: &HashSet<&str>,
    ) -> Option<&'a Fault> {
        let (name, files) = (applied.fault.id(), &*applied.files);
        let fingerprint = applied.fingerprint_of(files, &applied.project);
        let unlisted = applied.fingerprint_of(&files.without_list(), &applied.project);
        let is_same = |known: &&Fault| match self.list_of(&known.id) {
            Some(list) => {
                known.fingerprint == fingerprint && list.difference(files.listed()).is_none()
            }
            None => known.fingerprint == unlisted,
        };
        let namesake = stored.iter().find(|known| known.id == name);
        if namesake.is_some() || applied.fault.has_own_id() {
            return namesake.filter(is_same);
        }
        let gone = stored.iter().filter(|it| !names.contains(it.id.as_str()));
        let has_other_stem = |it: &&Fault| it.id.rsplit('/').next() != name.rsplit('/').next();
        gone.filter(is_same).min_by_key(has_other_stem)
    }

    /// Gives the fault `name` the identity that `source_name` has in `source`.
    pub(super) fn copy(&mut self, source: &Self, source_name: &str, name: &str) {
        let identity = source.of(source_name);
        if let Some((list, files)) = (identity.listed.as_ref()).zip(source.list_of(source_name)) {
            self.add_list(list, files);
        }
        self.faults.insert(name.to_owned(), identity);
    }

    /// Says how the fault `name` differs between the two, if it does.
    pub(super) fn same_fault(&self, other: &Self, name: &str) -> Result<(), String> {
        let lists = self.list_of(name).zip(other.list_of(name));
        if let Some(file) = lists.and_then(|(ours, theirs)| ours.difference(theirs)) {
            return Err(format!("the files of {name} differ in {file}"));
        }
        match self.of(name).stream == other.of(name).stream {
            true => Ok(()),
            false => Err(format!(
                "{name} draws other random streams; `id: {name}` in its file keys them by that name"
            )),
        }
    }

    fn of(&self, name: &str) -> Identity {
        self.faults.get(name).cloned().unwrap_or_else(|| Identity {
            stream: name.to_owned(),
            listed: None,
        })
    }

    fn list_of(&self, name: &str) -> Option<&ListedFiles> {
        self.listed.get(self.faults.get(name)?.listed.as_ref()?)
    }

    fn add_list(&mut self, name: &str, files: &ListedFiles) {
        let list = self.listed.entry(name.to_owned());
        list.or_insert_with(|| files.clone()).note_loaded(files);
    }
}

fn new_identity(applied: &Applied, listed: &ListedFiles) -> Identity {
    let mut content = blake3::Hasher::new();
    for file in applied.project.targets() {
        content.update(file.path.as_bytes());
        content.update(blake3::hash(&file.bytes).as_bytes());
    }
    let list = serde_json::to_vec(listed).unwrap_or_default();
    Identity {
        stream: match applied.fault.has_own_id() {
            true => applied.fault.id().to_owned(),
            false => content.finalize().to_string(),
        },
        listed: Some(blake3::hash(&list).to_string()),
    }
}
