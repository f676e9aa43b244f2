//! What is known of the faulty program, and of a variant, without running anything.

use std::collections::{BTreeSet, HashSet};

use regraft_core::Result;
use regraft_core::coverage::{LineSet, Location};
use regraft_core::patch::Variant;
use regraft_languages::python::holes::RewrittenExpression;
use regraft_languages::python::impact::{Analysis, Impact, Original};
use regraft_languages::python::regions::ChangedRegion;

use super::cache::Key;
use super::profile::{Profile, profiles};
use super::runner::TestRunner;
use crate::baseline::Baseline;
use crate::protocol::{FileOutline, Swap};
use crate::suite::Suite;

/// The change in each of a variant's files, in the variant's order.
#[derive(Debug)]
pub(crate) struct Changes(pub Vec<(usize, Impact)>);

impl Changes {
    pub(crate) fn sites(&self) -> impl Iterator<Item = (usize, &ChangedRegion)> {
        (self.0.iter()).flat_map(|(file, change)| change.regions.iter().map(|site| (*file, site)))
    }

    /// Each site's line, if every site has one.
    pub(crate) fn lines(&self, line: impl Fn(&ChangedRegion) -> Option<u32>) -> Option<LineSet> {
        let location = |(file, site)| line(site).map(|line| Location { file, line });
        self.sites().map(location).collect()
    }

    /// Where the first change is.
    pub(crate) fn place(&self) -> Option<Location> {
        let (file, site) = self.sites().next()?;
        site.reached_through.map(|line| Location { file, line })
    }

    /// Its file, and the one expression or guard by which the variant differs, if that is all.
    pub(crate) fn rewriting(&self, in_closures: bool) -> Option<(usize, &RewrittenExpression)> {
        let mut sites = self.sites();
        let (file, site) = sites.next().filter(|_| sites.next().is_none())?;
        let rewriting = site.rewriting.as_ref();
        Some((file, rewriting.filter(|_| in_closures || !site.in_closure)?))
    }

    pub(crate) fn key(&self) -> Key {
        let mut hasher = blake3::Hasher::new_derive_key("tree");
        for (file, site) in self.sites() {
            hasher
                .update(&file.to_le_bytes())
                .update(site.identity.as_bytes());
        }
        Key::from(&hasher)
    }
}

#[derive(Debug)]
pub(crate) struct BadSyntax;

/// What the shortcuts know of the faulty program.
#[derive(Debug, Default)]
pub(crate) struct ImpactAnalysis {
    /// By target. The plain engine has none.
    originals: Vec<Option<Original>>,
    at_import: LineSet,
    /// The program may notice which variables a closure holds.
    pub sees_closures: bool,
    /// By position in the suite.
    pub tests: Vec<Profile>,
}

impl ImpactAnalysis {
    pub(super) fn new(runner: &dyn TestRunner, baseline: &Baseline, suite: &Suite) -> Self {
        let version = runner.python_version();
        let targets = runner.targets().iter().zip(&baseline.globals);
        let executed = baseline.executed();
        let used = HashSet::<_>::from_iter(executed.iter().map(|line| line.file));
        let originals = targets.enumerate().map(|(file, (source, seen))| {
            let ran = |line| executed.contains(Location { file, line });
            // A target that never ran may not compile, and then an edit to any line can matter.
            (used.contains(&file)).then(|| Original::new(source, seen, &ran, version))?
        });
        Self {
            originals: originals.collect(),
            at_import: baseline.coverage.at_import.clone(),
            sees_closures: baseline.introspection.closures,
            tests: profiles(runner.runs_tests_apart(), false, baseline, suite),
        }
    }

    /// None if some changed file is beyond analysis.
    pub(crate) fn analyse(&self, variant: &Variant) -> Result<Option<Changes>, BadSyntax> {
        let mut changes = Some(Changes(Vec::new()));
        for (file, bytes) in variant.changed() {
            let original = self.originals.get(*file).and_then(Option::as_ref);
            match original.map(|it| it.analyse(bytes)) {
                Some(Analysis::BadSyntax) => return Err(BadSyntax),
                Some(Analysis::Changed(change)) => {
                    if let Some(changes) = &mut changes {
                        changes.0.push((*file, change));
                    }
                }
                Some(Analysis::Unknown) | None => changes = None,
            }
        }
        Ok(changes)
    }

    /// `tests`, which are in order, with the earlier ones that any of them must follow.
    pub(crate) fn with_prerequisites(&self, tests: &[u32]) -> Vec<u32> {
        let (mut wanted, mut all) = (BTreeSet::from_iter(tests.iter().copied()), Vec::new());
        while let Some(test) = wanted.pop_last() {
            let profile = &self.tests[test as usize];
            if profile.follows_all {
                all.extend((0..=test).rev());
                break;
            }
            all.push(test);
            wanted.extend(&profile.follows);
        }
        all.reverse();
        all
    }

    /// The functions whose code turns a process that has collected the tests into the variant.
    pub(crate) fn swaps<'a>(&self, changes: &'a Changes) -> Option<Vec<Swap<'a>>> {
        self.after_import(changes.lines(|site| site.swap_unless_run))?;
        let mut swaps = Vec::new();
        for &(file, ref change) in &changes.0 {
            let functions = change.confined.then_some(&change.functions)?;
            swaps.extend(functions.iter().map(|function| Swap { file, function }));
        }
        Some(swaps)
    }

    /// One for each of the variant's files that has been analysed.
    pub(crate) fn outlines(&self, variant: &Variant) -> Vec<FileOutline> {
        let outlines = variant.changed().iter().filter_map(|(file, bytes)| {
            let outline = self.originals.get(*file)?.as_ref()?.outline(bytes)?;
            Some(FileOutline {
                file: *file,
                outline,
            })
        });
        outlines.collect()
    }

    /// Each site's line, unless importing executes one of them.
    pub(crate) fn after_import(&self, lines: Option<LineSet>) -> Option<LineSet> {
        lines.filter(|lines| !self.at_import.intersects(lines))
    }
}
