//! What a project's tests need beyond a private view, as their runs reveal it.
//!
//! A view differs from the user's machine in a few ways: it has no outside network, most folders
//! are read-only, and a file cannot be renamed from one overlay to another. A run that fails with a
//! sign of one of these is repeated in a setting without that difference, and the better run
//! counts. So none of them decides a verdict. Later runs start from what was learnt.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use parking_lot::Mutex;
use regex::Regex;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_sandbox::folders::coverable;
use regraft_sandbox::{Network, Protections};
use serde::{Deserialize, Serialize};

use super::screen::Screen;
use crate::outcome::{manner, passes};
use crate::run::{Case, Run, said};

const READ_ONLY: &str = "Read-only file system";
/// What an overlay says of a write below another user's folder.
const FOREIGN: &str = "Value too large for defined data type";
/// What only a view says. The first comes of a rename between overlays.
const OVERLAY_ERRORS: [&str; 3] = ["Invalid cross-device link", FOREIGN, READ_ONLY];
/// Failures to reach the outside that the network's counters do not show.
const NETWORK_ERRORS: [&str; 3] = [
    "Cannot assign requested address",
    "Connection refused",
    "Network is unreachable",
];
const TEMPORARY_ERRORS: [&str; 4] = [
    "AF_UNIX path too long",
    "AccessDeniedException: /tmp",
    "IOException: Permission denied",
    "(Permission denied)",
];
const PORT_TAKEN: &str = "ddress already in use";
/// Stands for loading the tests, and for a command, all of whose tests run together.
const EVERY_TEST: &str = "";

static PATH: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"'((?:\.\.)?/[^']*)'|(?:^|[\s"‘])((?:\.\.)?/[^\s"’:]*)"#).expect("it is valid")
});

/// What a project's tests were found to need.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Needs {
    /// They work in a copy, and not in a view.
    pub(crate) copies: bool,
    /// Two runs at once disturb each other.
    pub(crate) turns: bool,
    /// In a copy, the temporary folder needs a path short enough for a socket, or Java must be told
    /// of it, since it ignores `TMPDIR`. Java then prints a notice, so it is not always told.
    pub(crate) moves_temporary: bool,
    /// Further folders that they write to.
    pub(crate) writable: BTreeSet<PathBuf>,
}

/// How the tests are shown the project.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Staging {
    #[default]
    View,
    Copy,
    /// The user's own folder, for the unedited program alone.
    InPlace,
}

/// All that two workers of one pool can differ in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Setting {
    pub staging: Staging,
    pub network: Network,
    pub moves_temporary: bool,
    pub writable: BTreeSet<PathBuf>,
    /// Whether to watch a copy's tests for writes that they are refused.
    pub notes_refusals: bool,
    /// Empty, unless the worker is for an outside program.
    pub screen: Screen,
}

impl Setting {
    pub(crate) fn of(staging: Staging) -> Self {
        Self {
            staging,
            ..Self::default()
        }
    }

    /// Whether nothing that the tests do can outlast the cleaning of their folder.
    pub(crate) fn is_sealed(&self) -> bool {
        self.staging == Staging::View && self.network == Network::Private
    }
}

/// A test, how it ended, and the type of its exception.
type Failure = (String, TestStatus, String);

#[derive(Debug, Default)]
struct Knowledge {
    needs: Needs,
    /// The tests that need a service outside the view.
    networked: HashSet<String>,
    /// Failures that were the same on the machine's network.
    same_on_network: HashSet<Failure>,
    is_proven: bool,
}

/// Shared by all the faults of a subject.
#[derive(Debug)]
pub(crate) struct World {
    protections: Protections,
    known: Mutex<Knowledge>,
}

impl World {
    pub(crate) fn new(protections: Protections) -> Self {
        Self {
            protections,
            known: Mutex::default(),
        }
    }

    pub(crate) fn needs(&self) -> Needs {
        self.known.lock().needs.clone()
    }

    pub(crate) fn provide(&self, more: &Needs) {
        let needs = &mut self.known.lock().needs;
        if more.turns && !needs.turns {
            tracing::info!("Two runs of the tests disturb each other, so they run one at a time");
        }
        if more.copies && !needs.copies && !self.protections.confines_writes() {
            tracing::warn!(
                "the tests need copies, from which a candidate could write outside by an absolute path (no Landlock)"
            );
        }
        needs.copies |= more.copies;
        needs.turns |= more.turns;
        needs.moves_temporary |= more.moves_temporary;
        needs.writable.extend(more.writable.iter().cloned());
    }

    pub(crate) fn take_turns(&self) {
        self.provide(&Needs {
            turns: true,
            ..Needs::default()
        });
    }

    pub(crate) fn uses_copies(&self) -> bool {
        !self.protections.has_views() || self.known.lock().needs.copies
    }

    /// Whether the tests were shown to behave in a copy as they do for the user.
    pub(crate) fn is_proven(&self) -> bool {
        self.known.lock().is_proven
    }

    pub(crate) fn note_proof(&self) {
        self.known.lock().is_proven = true;
    }

    /// The setting in which to try these tests first, or else all.
    pub(crate) fn setting(&self, cases: Option<&[Case]>) -> Setting {
        if self.uses_copies() {
            return Setting {
                staging: Staging::Copy,
                moves_temporary: self.needs().moves_temporary,
                ..Setting::default()
            };
        }
        let known = self.known.lock();
        let is_among = |cases: &[Case]| {
            let mut ids = cases.iter().map(|it| it.id.as_str()).chain([EVERY_TEST]);
            ids.any(|id| known.networked.contains(id))
        };
        let is_networked = !known.networked.is_empty() && cases.is_none_or(is_among);
        Setting {
            staging: Staging::View,
            network: if is_networked {
                Network::Shared
            } else {
                Network::Private
            },
            writable: known.needs.writable.clone(),
            ..Setting::default()
        }
    }

    /// Whether a run in this setting must wait until no other such run is under way. A service's
    /// state is shared by all who use it, and a baseline sees a collision only by luck.
    pub(crate) fn needs_turn(&self, setting: &Setting) -> bool {
        setting.network == Network::Shared || self.known.lock().needs.turns
    }

    /// Whether a run that had no turn may have met another at a port.
    pub(crate) fn may_have_collided(&self, setting: &Setting, run: &Run) -> bool {
        setting.staging == Staging::Copy
            && !self.needs_turn(setting)
            && said(run).contains(PORT_TAKEN)
    }

    /// A setting that lacks an obstacle which `run` may have met.
    pub(crate) fn alternative(&self, setting: &Setting, run: &Run, root: &Path) -> Option<Setting> {
        let (said, mut other) = (said(run), setting.clone());
        if setting.staging != Staging::View {
            other.moves_temporary |= setting.staging == Staging::Copy
                && TEMPORARY_ERRORS.iter().any(|it| said.contains(it));
            return (other != *setting).then_some(other);
        }
        let refusals = said
            .lines()
            .filter(|line| line.contains(READ_ONLY) || line.contains(FOREIGN));
        let paths = refusals.flat_map(|line| PATH.captures_iter(line));
        (other.writable)
            .extend(paths.filter_map(|it| coverable(&root.join(it.extract::<1>().1[0]))));
        if other != *setting {
            return Some(other);
        } else if OVERLAY_ERRORS.iter().any(|it| said.contains(it)) {
            return Some(Setting::of(Staging::Copy));
        }
        let has_sign = run.missed_a_service || NETWORK_ERRORS.iter().any(|it| said.contains(it));
        let is_new = || !failures(run).is_subset(&self.known.lock().same_on_network);
        other.network = Network::Shared;
        (has_sign && other != *setting && is_new()).then_some(other)
    }

    /// Whether the `second` run, in an alternative setting, is to count in place of the `first`.
    /// Only the unedited program decides on copies or more folders for all later runs.
    pub(crate) fn prefers(
        &self,
        first: (&Setting, &Run),
        second: (&Setting, &Run),
        is_unedited: bool,
    ) -> bool {
        let [before, after] = [first.1, second.1].map(failures);
        let passed = first.1.outcome.tests.iter().filter(|it| passes(it));
        let passed: HashSet<_> = passed.map(|test| &test.id).collect();
        let changed = Vec::from_iter(before.difference(&after).map(|it| it.0.clone()));
        let is_better = !changed.is_empty() && !after.iter().any(|it| passed.contains(&it.0));
        if second.0.staging == Staging::View && second.0.network != first.0.network {
            let mut known = self.known.lock();
            if !is_better {
                known.same_on_network.extend(before);
                return false;
            } else if known.networked.is_empty() {
                tracing::info!(
                    "Some tests need a service, so they share the network, one run at a time"
                );
            }
            known.networked.extend(changed);
            known
                .networked
                .extend(second.1.reported.as_ref().map(|_| EVERY_TEST.into()));
            return true;
        }
        let is_preferred = is_better || second.0.staging == first.0.staging;
        if is_preferred && is_unedited {
            self.provide(&Needs {
                copies: second.0.staging != first.0.staging,
                moves_temporary: second.0.moves_temporary,
                turns: false,
                writable: second.0.writable.clone(),
            });
        }
        is_preferred
    }
}

/// How each test that did not pass ended, and how loading did if it went wrong or is all there is.
fn failures(run: &Run) -> HashSet<Failure> {
    let outcome = &run.outcome;
    let mut failures = HashSet::from_iter(
        outcome
            .failures()
            .map(|it| (it.id.clone(), it.status, manner(it.status, &it.error).1)),
    );
    if outcome.tests.is_empty() && outcome.ending != Ending::Stopped {
        let how = format!(
            "{:?} {} {}",
            outcome.ending,
            outcome.message.is_empty(),
            run.listing.tests.len()
        );
        failures.insert((EVERY_TEST.into(), TestStatus::Missing, how));
    }
    failures
}
