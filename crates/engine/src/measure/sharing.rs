//! Which earlier tests may leave something that a failing test needs once it is mended.
//!
//! The fault can hide the need from every run, so this goes by the text and by coverage.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use regraft_core::coverage::{LineSet, Location};
use regraft_core::text::{Lines, identifiers};
use regraft_languages::python::sharing::{ModuleRole, changes, functions, shared_names};

use super::sources::{Sources, mentions};

type Names = BTreeSet<String>;

/// An object that more tests of other modules change is a setting or a cache, which each test sets
/// for itself. Running them all for every candidate would be dear.
const MOST_DISTANT: usize = 8;
/// Functions of a test module that run before its tests, whichever are chosen.
const SET_UPS: &[&str] = &["setUpClass", "setUpModule", "setup_class", "setup_module"];

/// The objects that outlive a test, and who uses and changes them.
pub(super) struct Sharing<'a> {
    sources: &'a Sources<'a>,
    /// Read when the first failing test asks.
    program: Option<TargetObjects>,
    modules: HashMap<String, TestModule>,
}

/// The targets' own objects.
#[derive(Default)]
struct TargetObjects {
    names: Names,
    /// The name and lines of each function that mentions some, and those.
    users: Vec<(String, LineSet, Names)>,
    /// By object, the lines that may change it.
    writers: HashMap<String, LineSet>,
}

/// What a module of tests says.
#[derive(Default)]
struct TestModule {
    /// By function, the words in it.
    words: HashMap<String, Names>,
    /// Its own objects, and those of `conftest.py`.
    shared: Names,
    /// The words of its helpers and fixtures, which any of its tests may run.
    in_helpers: Names,
}

impl<'a> Sharing<'a> {
    pub(super) fn new(sources: &'a Sources<'a>) -> Self {
        Self {
            sources,
            program: None,
            modules: HashMap::new(),
        }
    }

    /// Those of the `earlier` tests that may change an object which the test `id` uses.
    pub(super) fn suppliers<'b>(
        &mut self,
        id: &str,
        lines: &LineSet,
        earlier: impl Iterator<Item = (&'b str, &'b LineSet)>,
    ) -> Vec<String> {
        let (sources, modules) = (self.sources, &mut self.modules);
        let program = self
            .program
            .get_or_insert_with(|| TargetObjects::read(sources));
        let home = TestModule::of(id, sources, modules);
        let said = home.words_of(id);
        let is_shared = |it: &&String| home.shared.contains(*it) || program.names.contains(*it);
        let mut used = Names::from_iter(said.iter().filter(is_shared).cloned());
        // Once mended, it also gets to the functions that it names after its failure.
        for (function, own, names) in &program.users {
            if own.intersects(lines) || said.contains(function) {
                used.extend(names.iter().cloned());
            }
        }
        if used.is_empty() {
            return Vec::new();
        }
        let (earlier, mut suppliers) = (Vec::from_iter(earlier), BTreeSet::new());
        for name in &used {
            let mut distant = Vec::new();
            for (position, &(other, lines)) in earlier.iter().enumerate() {
                let is_near = module_of(other) == module_of(id);
                let module = TestModule::of(other, sources, modules);
                let is_named = module.words_of(other).contains(name)
                    || is_near && module.in_helpers.contains(name);
                let may_change = is_named
                    && (module.shared.contains(name) || program.names.contains(name))
                    || (program.writers.get(name)).is_some_and(|it| it.intersects(lines));
                match is_near {
                    true => suppliers.extend(may_change.then_some(position)),
                    false => distant.extend(may_change.then_some(position)),
                }
            }
            if distant.len() <= MOST_DISTANT && !is_cache(name) {
                suppliers.extend(distant);
            }
        }
        Vec::from_iter(suppliers.into_iter().map(|it| earlier[it].0.to_owned()))
    }
}

impl TargetObjects {
    fn read(sources: &Sources) -> Self {
        let targets = sources.targets.iter().enumerate();
        let targets = Vec::from_iter(targets.filter(|(_, it)| it.language().is_interpreted()));
        let own = targets.iter();
        let own = Vec::from_iter(own.map(|(_, it)| shared_names(&it.bytes, ModuleRole::Program)));
        let mut program = Self {
            names: own.iter().flatten().cloned().collect(),
            ..Self::default()
        };
        for ((file, target), mut names) in targets.into_iter().zip(own) {
            let (text, lines) = (&target.bytes, Lines::new(&target.bytes));
            let imports = lines.spans().iter().map(|span| &text[span.clone()]);
            let imports = imports.filter(|line| mentions(line, &["import"]));
            names.extend((imports.flat_map(words)).filter(|it| program.names.contains(it)));
            if names.is_empty() {
                continue;
            }
            let named = |range: &Range<usize>| {
                let words = words(text.get(range.clone()).unwrap_or_default());
                Names::from_iter(words.filter(|it| names.contains(it)))
            };
            let at = |offset| lines.spans().partition_point(|it| it.start <= offset) as u32;
            for (function, range) in functions(text) {
                let own = (at(range.start)..=at(range.end - 1)).map(|line| Location { file, line });
                let names = named(&range);
                if !names.is_empty() {
                    program.users.push((function, own.collect(), names));
                }
            }
            for range in changes(text) {
                let line = at(range.start);
                for name in named(&range) {
                    (program.writers.entry(name).or_default()).insert(Location { file, line });
                }
            }
        }
        program
    }
}

impl TestModule {
    fn of<'m>(id: &str, sources: &Sources, known: &'m mut HashMap<String, Self>) -> &'m Self {
        (known.entry(module_of(id).to_owned())).or_insert_with_key(|name| Self::read(name, sources))
    }

    fn read(name: &str, sources: &Sources) -> Self {
        let mut module = Self::default();
        for text in sources.modules_named_in("conftest") {
            module.shared.extend(shared_names(text, ModuleRole::Tests));
        }
        for text in sources.modules_named_in(name) {
            module.shared.extend(shared_names(text, ModuleRole::Tests));
            for (function, range) in functions(text) {
                let said = Names::from_iter(words(text.get(range).unwrap_or_default()));
                if !function.starts_with("test") && !SET_UPS.contains(&function.as_str()) {
                    (module.in_helpers).extend(said.iter().filter(|it| **it != function).cloned());
                }
                module.words.entry(function).or_default().extend(said);
            }
        }
        module
    }

    fn words_of(&self, id: &str) -> &Names {
        static NONE: Names = Names::new();
        let name = id.split('[').next().unwrap_or(id);
        let name = name.rsplit([':', '.']).next().unwrap_or(name);
        self.words.get(name).unwrap_or(&NONE)
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = String> {
    identifiers(text).map(|(word, _)| String::from_utf8_lossy(word).into_owned())
}

fn is_cache(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.split('_')
        .any(|it| it.ends_with("cache") || it == "memo")
}

/// `a/b.py` of pytest's `a/b.py::test`, and `a.b` of unittest's `a.b.Class.test`.
fn module_of(id: &str) -> &str {
    match id.split_once("::") {
        Some((file, _)) => file,
        None => id.rsplitn(3, '.').nth(2).unwrap_or_default(),
    }
}
