//! A subject with a fault in it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regraft_core::diff::{Refusal, UnifiedDiff};
use regraft_core::source::SourceFile;
use regraft_core::{Error, Result};

use crate::answer::{self, Answer, Versions};
use crate::mining::Mining;
use crate::project::Project;
use crate::seeding::Seeding;
use crate::subject::{KEYS, Subject};
use crate::written_edit::WrittenEdit;
use crate::yaml::{self, Node};

/// A faulty program: a subject, and the change that breaks it unless it is broken as it stands.
#[derive(Clone, Debug)]
pub struct Fault {
    id: String,
    has_own_id: bool,
    /// Its own file, and its subject's.
    files: Vec<PathBuf>,
    label: Option<String>,
    project: String,
    subject: Subject,
    injection: Option<Injection>,
    seeding: Option<Seeding>,
    answer: Answer,
    mining: Mining,
}

/// What breaks the subject, with where the fault's file says so.
#[derive(Clone, Debug)]
enum Injection {
    Edits(Node, Vec<WrittenEdit>),
    Diff(Node, UnifiedDiff),
}

impl Fault {
    /// Reads and checks a fault file and the files that it names. Nothing is fetched or run.
    pub fn load(path: &Path) -> Result<Self> {
        let node = yaml::read(path)?;
        let own = [
            "id", "subject", "label", "project", "edits", "diff", "seeded", "mined",
        ];
        node.check_keys(&[&own[..], &answer::KEYS, &KEYS].concat())?;
        let label = node.get("label").map(Node::word).transpose()?;
        let id = node.optional("id", read_id)?;
        let subject_file = node.get("subject").and_then(|it| it.path().ok());
        let subject = read_subject(&node)?.with_weights_of(&node)?;
        let injection = read_injection(&node)?;
        let project = node.optional("project", read_id)?;
        let project = project.or_else(|| subject.origin().name().map(String::from));
        Ok(Self {
            project: project.map_or_else(|| name_of(subject_file.as_deref(), path), Ok)?,
            answer: Answer::read(&node, &subject, injection.is_some())?,
            has_own_id: id.is_some(),
            id: id.map_or_else(|| id_of(path), Ok)?,
            files: [path.to_owned()].into_iter().chain(subject_file).collect(),
            label: label.map(str::to_owned),
            subject,
            injection,
            seeding: node.optional("seeded", Seeding::read)?,
            mining: node.optional("mined", Mining::read)?.unwrap_or_default(),
        })
    }

    /// Its `id`, or else `<folder>/<file stem>`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether its file gives the id, which then stays the same wherever the file is moved.
    pub fn has_own_id(&self) -> bool {
        self.has_own_id
    }

    /// The YAML files that it was read from.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// A note to show beside the id, such as "stand-in".
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The program without the fault's change.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// Whether it has edits or a diff, so that its subject is the unfaulted program.
    pub fn is_seeded(&self) -> bool {
        self.injection.is_some()
    }

    /// Its `project`, or else a name for its subject.
    pub fn project(&self) -> &str {
        &self.project
    }

    /// Whether the program without the fault is known: by `fix`, or as the subject of edits.
    pub fn has_fix(&self) -> bool {
        self.is_seeded() || self.answer.fix.is_some()
    }

    /// Whether it has tests that no search is shown.
    pub fn has_held_out(&self) -> bool {
        self.answer.held_out.is_some()
    }

    /// How `regraft seed` made it, if it did.
    pub fn seeding(&self) -> Option<&Seeding> {
        self.seeding.as_ref()
    }

    /// What a search is given, and what only judges it. `project` is the prepared subject, and
    /// `python` what it was prepared with. A fixed version may have to be downloaded.
    pub fn versions(&self, project: &Project, python: Option<&str>) -> Result<Versions> {
        let mut versions = self
            .answer
            .separate(&self.subject, self.apply(project)?, python)?;
        if self.is_seeded() {
            versions.fixed = Some(project.targets.clone());
        }
        Ok(versions)
    }

    /// Every file and folder, outside Regraft's cache and scratch space, that gives its fix or its
    /// held-out tests away. They exist, are canonical, and none holds the project's root.
    /// `versions` are its own.
    pub fn answers(&self, versions: &Versions) -> Vec<PathBuf> {
        let mut paths = self.answer.on_disk(versions);
        paths.insert(self.files[0].clone());
        if let Some(Injection::Diff(node, _)) = &self.injection {
            paths.extend(node.path());
        }
        paths.extend(self.subject.origin().local_repository());
        // After `setup` the root is a copy, and no longer covers the source.
        paths.extend(self.subject.folder().map(Path::to_owned));
        let holders = self.subject.folder().into_iter().chain([&*self.files[0]]);
        for holder in holders.filter_map(|it| it.canonicalize().ok()) {
            let histories = |folder: &Path| [".git", ".hg", ".svn"].map(|it| folder.join(it));
            paths.extend(holder.ancestors().flat_map(histories));
        }
        let root = &versions.faulty.root;
        let root = root.canonicalize().unwrap_or_else(|_| root.clone());
        let real = paths.iter().filter_map(|it| it.canonicalize().ok());
        Vec::from_iter(BTreeSet::from_iter(real.filter(|it| !root.starts_with(it))))
    }

    /// The prepared subject with the fault in its targets' bytes. No file is written.
    pub fn apply(&self, project: &Project) -> Result<Project> {
        let mut faulty = project.clone();
        let node = match &self.injection {
            None => return Ok(faulty),
            Some(Injection::Edits(node, edits)) => {
                let file = project.targets.iter().find(|it| it.path == edits[0].file);
                if let Some((seeding, file)) = self.seeding.as_ref().zip(file) {
                    seeding.check_source(file)?;
                }
                self.mining.check_source(&project.targets)?;
                apply_edits(edits, &mut faulty.targets)?;
                node
            }
            Some(Injection::Diff(node, diff)) => {
                apply_diff(node, diff, &mut faulty.targets)?;
                node
            }
        };
        if faulty.targets == project.targets {
            return Err(
                node.error("the fault changes nothing: the subject already reads like that")
            );
        }
        Ok(faulty)
    }
}

fn read_id(node: &Node) -> Result<String> {
    let id = node.word()?;
    if id.contains(char::is_control) {
        return Err(node.expected("a name on one line, such as dates/leap-year"));
    }
    Ok(id.to_owned())
}

fn id_of(path: &Path) -> Result<String> {
    let path = std::path::absolute(path)?;
    let folder = fs_err::canonicalize(path.parent().unwrap_or(&path))?;
    let [folder, stem] = [folder.file_name(), path.file_stem()].map(Option::unwrap_or_default);
    Ok(format!("{}/{}", folder.display(), stem.display()))
}

/// The stem of the subject's file or, where that says nothing, the name of its folder.
fn name_of(subject: Option<&Path>, fault: &Path) -> Result<String> {
    let id = id_of(subject.unwrap_or(fault))?;
    let (folder, stem) = id.split_once('/').unwrap_or_default();
    let is_telling = subject.is_some() && stem != "subject";
    Ok(if is_telling { stem } else { folder }.to_owned())
}

fn read_subject(fault: &Node) -> Result<Subject> {
    // Weights name lines, which differ from one fault to the next.
    let mut keys = KEYS.iter().filter(|key| **key != "weights");
    let inline = keys.find_map(|key| fault.get(key));
    if fault.get("subject").is_none() && inline.is_some() {
        return Subject::read_keys(fault);
    }
    let subject = fault.require("subject", "subject.yaml")?;
    if let Some(stray) = inline {
        let key = stray.key();
        return Err(stray.error(format!(
            "`{key}` cannot stand beside `subject`; move it into the subject"
        )));
    }
    if subject.is_map() {
        return Subject::read(subject);
    }
    let path = subject.path()?;
    if !path.is_file() {
        let path = path.display();
        return Err(subject.error(format!(
            "{path} is not a file; paths are relative to this one"
        )));
    }
    Subject::load(&path)
}

fn read_injection(fault: &Node) -> Result<Option<Injection>> {
    Ok(match (fault.get("edits"), fault.get("diff")) {
        (Some(_), Some(diff)) => return Err(diff.error("give `edits` or `diff`, not both")),
        (Some(node), None) => {
            let edits = node.each(WrittenEdit::read)?;
            (!edits.is_empty()).then(|| Injection::Edits(node.clone(), edits))
        }
        (None, Some(node)) => Some(Injection::Diff(node.clone(), yaml::read_diff(node)?)),
        (None, None) => None,
    })
}

fn apply_edits(edits: &[WrittenEdit], targets: &mut [SourceFile]) -> Result<()> {
    let is_target = |edit: &WrittenEdit| targets.iter().any(|file| file.path == edit.file);
    if let Some(stray) = edits.iter().find(|edit| !is_target(edit)) {
        return Err(not_a_target(&stray.node, &stray.file, targets));
    }
    for file in targets {
        let own: Vec<_> = edits.iter().filter(|edit| edit.file == file.path).collect();
        if !own.is_empty() {
            file.bytes = WrittenEdit::apply(&own, file)?;
        }
    }
    Ok(())
}

fn apply_diff(node: &Node, diff: &UnifiedDiff, targets: &mut [SourceFile]) -> Result<()> {
    diff.apply(targets).map_err(|refusal| match &refusal {
        Refusal::NoTarget(name) => not_a_target(node, name, targets),
        Refusal::Mismatch(..) => node.error(format!(
            "{refusal}; it must lead from the subject as it stands to the faulty program"
        )),
        _ => node.error(refusal),
    })
}

fn not_a_target(node: &Node, file: &str, targets: &[SourceFile]) -> Error {
    let paths: Vec<_> = targets.iter().map(|target| target.path.as_str()).collect();
    let guess = yaml::nearest(file, &paths).map(|path| format!(", or did you mean `{path}`?"));
    node.error(format!(
        "`{file}` is not a target, so no patch could mend it; add it to the subject's `targets`{}",
        guess.unwrap_or_default()
    ))
}
