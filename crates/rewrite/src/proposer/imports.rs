//! An import that a statement lacks, and one that comes with its first use.

use regraft_core::patch::{Edit, Place, Rewrite, Side};
use regraft_core::source::{Level, PointId, StatementKind};
use regraft_core::syntax::{Binding, Kind, Role};

use super::{InFile, Proposal, Proposer};
use crate::code::Spelling;
use crate::context::library::{MODULE_WRAPPERS, lists};
use crate::context::types::{MUTABLE, OBJECT};
use crate::context::{Site, factor};
use crate::drafts::Drafts;
use crate::family::Family;
use crate::features::Features;
use crate::rewrites::Rewrites;
use crate::select;

/// Names that are usually imported from a module of the standard library.
const MEMBERS: [(&str, &str); 9] = [
    (
        "collections",
        "OrderedDict Counter defaultdict deque namedtuple",
    ),
    (
        "collections.abc",
        "Callable Iterable Iterator Mapping MutableMapping Sequence",
    ),
    ("copy", "deepcopy"),
    ("datetime", "date datetime timedelta timezone"),
    ("decimal", "Decimal"),
    ("functools", "partial reduce wraps lru_cache"),
    ("io", "BytesIO StringIO"),
    ("itertools", "chain islice product groupby zip_longest"),
    ("pathlib", "Path"),
];

static IMPORTED: Family = Family::new("import", &[]);

struct Imports;

inventory::submit!(&Imports as &dyn Proposer);

impl Proposer for Imports {
    fn name(&self) -> &'static str {
        "imports"
    }

    fn best_case(&self) -> Features {
        Features {
            weight: 0.02,
            ..Features::new(IMPORTED.name, Level::Expression)
        }
    }

    fn propose(&self, rewrites: &Rewrites, target: PointId) -> Vec<Proposal> {
        let program = rewrites.program();
        let (Some(file), Some(site)) = (
            InFile::new(program, target),
            rewrites.site(target, Side::Before),
        ) else {
            return Vec::new();
        };
        let propose = |import: &str, using: Option<Edit>, weight| {
            let edits = [importing(&file, import)?].into_iter().chain(using);
            let mut proposal = Proposal::new(Level::Expression, IMPORTED.name, 1, edits);
            (proposal.features.weight, proposal.features.cost) = (weight, 2);
            Some(proposal)
        };
        let alone = missing(&site)
            .into_iter()
            .filter_map(|it| propose(&it, None, 0.1));
        let drafts = first_uses(&site)
            .drain()
            .map(|it| (&IMPORTED, it))
            .collect();
        let uses = select::candidates(&site, target, program.point(target), drafts);
        let pairs = uses.iter().filter_map(|it| {
            let (module, _) = str::from_utf8(it.text())
                .ok()?
                .trim_start()
                .split_once('.')?;
            propose(
                &format!("import {module}"),
                Some(it.edit()),
                0.1 * it.weight(),
            )
        });
        alone.chain(pairs).collect()
    }
}

/// After the imports with which the file begins.
fn importing(file: &InFile, import: &str) -> Option<Edit> {
    let top = std::iter::successors(Some(0), |&it| file.statements[it].next);
    let is_head = |&it: &usize| {
        matches!(
            file.statements[it].kind,
            StatementKind::Text | StatementKind::Import
        )
    };
    let (number, side) = top
        .take_while(is_head)
        .last()
        .map_or((0, Side::Before), |it| (it, Side::After));
    let rewrite = Rewrite {
        place: Place::Beside(side),
        text: import.as_bytes().into(),
    };
    Some(Edit::Rewrite {
        target: file.points[number]?,
        rewrite,
    })
}

/// The imports that could bind the names which the statement reads and nothing defines.
fn missing(site: &Site) -> Vec<String> {
    let mut imports = Vec::new();
    for slot in site
        .slots
        .iter()
        .filter(|it| it.node.kind == Kind::Name && it.node.role != Role::Target)
    {
        let name = slot.node.text();
        if site.binding(name).is_some() || site.has_name(name) || slot.inner_names.contains(&name) {
            continue;
        }
        imports.extend((slot.node.role == Role::Receiver).then(|| format!("import {name}")));
        let owners = MEMBERS.iter().filter(|it| lists(it.1, name));
        imports.extend(owners.map(|(module, _)| format!("from {module} import {name}")));
        for file in site.files.iter().skip(1) {
            match file
                .module
                .scopes
                .first()
                .and_then(|it| it.bindings.get(name))
            {
                Some(Binding::Import) => imports.extend(file.import_of(name)),
                Some(_) => imports
                    .extend([".", ""].map(|dot| format!("from {dot}{} import {name}", file.name))),
                None => {}
            }
        }
    }
    imports
}

/// Calls of the standard library that are often missing around a value.
fn first_uses<'a>(site: &'a Site) -> Drafts<'a> {
    let mut out = Drafts::new(site);
    let wrappers = MODULE_WRAPPERS
        .into_iter()
        .chain([(MUTABLE.or(OBJECT), "copy.deepcopy copy.copy")]);
    for (kind, names) in wrappers {
        let is_free = |name: &&str| {
            name.split_once('.')
                .is_some_and(|it| site.binding(it.0).is_none())
        };
        for (rank, name) in names.split(' ').filter(is_free).enumerate() {
            for slot in site
                .slots
                .iter()
                .filter(|it| it.is_value() && !it.node.is_literal())
            {
                let likelihood = slot.kind.chance(kind) * factor(rank > 0, 0.4);
                out.replace(slot, slot.node.code().passed_to(name), 2, likelihood);
            }
        }
    }
    out
}
