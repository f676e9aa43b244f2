//! Patches that some other tool has produced.

use std::path::{Path, PathBuf};

use regraft_core::Result;
use regraft_core::file::read_at_most;
use regraft_core::patch::Patch;
use regraft_search::Evaluator;
use regraft_subject::yaml::Node;

use crate::context::{Context, Finish, Shortfall};
use crate::diffs::read_patch;
use crate::offers::{Offers, why_rejected};
use crate::reading::digest;

const MOST_BYTES: u64 = 16 << 20;

#[derive(Debug)]
pub struct Patches {
    node: Node,
    /// A glob, with `{fault}` or `{name}` and perhaps `{seed}` in it.
    pattern: String,
}

impl Patches {
    pub(crate) fn read(node: &Node) -> Result<Self> {
        let pattern = node.glob()?;
        glob::Pattern::new(&pattern)
            .map_err(|it| node.expected(&format!("a glob ({})", it.msg)))?;
        let node = node.clone();
        Ok(Self { node, pattern })
    }

    /// Refuses a pattern that finds nothing for any of the faults.
    pub fn check<'a>(&self, faults: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let faults = Vec::from_iter(faults);
        if faults.iter().any(|it| !self.files(it, None).is_empty()) {
            return Ok(());
        }
        let example = self.glob(faults.first().unwrap_or(&""), None);
        Err(self.node.error(format!(
            "no fault has a patch, such as {example}; paths are relative to the matrix, {{fault}} \
             is a fault's id, and {{name}} the id's last part"
        )))
    }

    pub(crate) fn has_seeds(&self) -> bool {
        self.pattern.contains("{seed}")
    }

    fn glob(&self, fault: &str, seed: Option<u64>) -> String {
        let fault = glob::Pattern::escape(fault);
        (self.pattern)
            .replace("{seed}", &seed.map_or("[0-9]*".into(), |it| it.to_string()))
            .replace("{name}", fault.rsplit('/').next().unwrap_or_default())
            .replace("{fault}", &fault)
    }

    /// Those of one seed, or of all. `2.diff` comes before `10.diff`, since tools number by rank.
    pub(crate) fn files(&self, fault: &str, seed: Option<u64>) -> Vec<PathBuf> {
        let found = glob::glob(&self.glob(fault, seed))
            .into_iter()
            .flatten()
            .flatten();
        let is_visible = |it: &Path| !name_of(it).starts_with('.');
        // A tool that finds nothing often leaves an empty file.
        let is_filled = |it: &Path| it.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        let mut files = Vec::from_iter(found.filter(|it| is_filled(it) && is_visible(it)));
        files.sort_by_cached_key(|file| {
            let path = file.as_os_str().as_encoded_bytes();
            let runs = path.chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit());
            Vec::from_iter(runs.map(|it| match it[0].is_ascii_digit() {
                true => (b'0', it.len(), it.to_vec()),
                false => (it[0], 0, Vec::new()),
            }))
        });
        files
    }

    pub(crate) fn fingerprint(&self, fault: &str) -> Result<String> {
        let files = self.files(fault, None);
        let names = Vec::from_iter(files.iter().map(|it| name_of(it))).join("/");
        Ok(format!(
            "{} patches ({})",
            files.len(),
            digest(&[&names], &files)?
        ))
    }

    /// Judges them in order, up to the first repair.
    pub(crate) fn run(&self, context: &Context, evaluator: &mut Evaluator) -> Result<Finish> {
        let (program, files) = (
            context.task.program(),
            self.files(context.fault, Some(context.seed)),
        );
        let paths = context.task.project().files();
        let (mut offers, mut reasons) = (Offers::new(evaluator), Vec::new());
        for (position, file) in files.iter().enumerate() {
            let why = match read_patch(&read_at_most(file, MOST_BYTES)?, program, &paths) {
                Ok(variant) => {
                    offers.judge(Patch::from_variant(&variant, program), evaluator)?;
                    why_rejected(evaluator).to_owned()
                }
                Err(refusal) => refusal.to_string(),
            };
            if offers.is_over(evaluator) {
                let (place, count) = (position + 1, files.len());
                return Ok(Finish {
                    note: format!("{}, patch {place} of {count}", name_of(file)),
                    ..offers.finish(evaluator).into()
                });
            }
            reasons.push(format!("{}: {why}", name_of(file)));
        }
        const SHOWN: usize = 3;
        if reasons.len() > SHOWN {
            let more = reasons.drain(SHOWN..).count();
            reasons.push(format!("and {more} more"));
        }
        Ok(Finish {
            shortfall: Some(match files.is_empty() {
                true => Shortfall::NoPatch,
                false => Shortfall::Rejected,
            }),
            note: reasons.join("; "),
            ..offers.finish(evaluator).into()
        })
    }
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().display().to_string()
}
