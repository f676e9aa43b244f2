//! The names that are bound at the place being written, and the choice of new ones.

use std::rc::Rc;

use super::forms::REDEFINABLE;
use super::prelude::*;

/// How the names of one level of functions begin. No two levels share a name, which is what lets
/// the live interpreter keep locals among the globals.
pub(super) struct Prefixes {
    pub variable: &'static str,
    pub parameter: &'static str,
    pub function: &'static str,
    pub item: &'static str,
    pub counter: &'static str,
    pub args: &'static str,
    pub kwargs: &'static str,
}

const fn prefixes(names: [&'static str; 7]) -> Prefixes {
    let [variable, parameter, function, item, counter, args, kwargs] = names;
    Prefixes {
        variable,
        parameter,
        function,
        item,
        counter,
        args,
        kwargs,
    }
}

/// The module, a function, and a function within that.
pub(super) const LEVELS: [Prefixes; 3] = [
    prefixes(["v", "", "f", "i", "n", "", ""]),
    prefixes(["x", "a", "g", "j", "r", "args", "kwargs"]),
    prefixes(["y", "b", "", "k", "s", "rest", "options"]),
];
pub(super) const CLASS: &str = "C";

#[derive(Clone, Default)]
pub(super) struct Scope {
    /// Names and attributes, such as `v0` and `self.p1`.
    paths: Rc<[String]>,
    /// The names that an `if` bound first, and that have not been assigned since.
    from_branches: Vec<String>,
    /// For each enclosing function or lambda, the paths that were bound outside it.
    outside: Vec<Rc<[String]>>,
    /// The names that the innermost function has declared `global` or `nonlocal`.
    pub shared: Vec<String>,
    /// The functions and classes being defined. Using one would use its last definition.
    pub unfinished: Vec<String>,
    /// The variables of the nearest loop or lambda, which its body should use.
    favoured: Vec<String>,
    /// Positions in `paths`, each as often as it should be drawn. Made when first needed.
    pool: Option<Rc<[usize]>>,
    pub nesting: usize,
    /// The loops around this place in its function.
    pub loops: usize,
    /// The lambdas and comprehensions around this place.
    pub inline_bodies: usize,
    pub is_in_finally: bool,
    /// Whether operands are bare names that no guard has seen.
    pub is_reckless: bool,
}

pub(super) fn root(path: &str) -> &str {
    path.split('.').next().unwrap_or(path)
}

/// Whether a name is `prefix` and a number.
pub(super) fn is_numbered(name: &str, prefix: &str) -> bool {
    (name.strip_prefix(prefix)).is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}

pub(super) fn is_definition(name: &str) -> bool {
    let prefixes = [LEVELS[0].function, LEVELS[1].function, CLASS];
    prefixes.iter().any(|prefix| is_numbered(name, prefix))
}

impl Scope {
    /// Takes in what the interpreter says is bound after `statement`.
    pub(super) fn learn(&mut self, paths: &str, statement: &Statement) {
        let paths: Rc<[String]> = paths.split_whitespace().map(String::from).collect();
        let head = &statement.clauses[0].head;
        if head.constructs.contains(Construct::If) {
            let new = paths.iter().filter(|it| !it.contains('.') && !self.has(it));
            self.from_branches.extend(Vec::from_iter(new.cloned()));
        } else if let Some(target) = head.operands.first()
            && head.constructs.contains(Construct::Assignment)
        {
            self.from_branches.retain(|name| *name != target.form);
        }
        self.paths = paths;
        self.pool = None;
    }

    pub(super) fn enter_function(&mut self) {
        self.outside.push(self.paths.clone());
        self.shared.clear();
        self.pool = None;
        self.loops = 0;
        self.is_in_finally = false;
    }

    pub(super) fn favour(&mut self, names: &[String]) {
        self.favoured = names.to_vec();
        self.pool = None;
    }

    /// How many functions enclose this place.
    pub(super) fn level(&self) -> usize {
        self.outside.len()
    }

    pub(super) fn prefixes(&self) -> &'static Prefixes {
        &LEVELS[self.level()]
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.paths.iter().any(|it| it == path)
    }

    /// The paths that may be operands. A redefined built-in is used only through its own forms,
    /// whose checks know what it exposes.
    pub(super) fn usable(&self) -> impl Iterator<Item = &String> {
        self.paths.iter().filter(|path| self.is_usable(path))
    }

    pub(super) fn is_usable(&self, path: &str) -> bool {
        let is_unfinished = |name: &String| path.split('.').any(|part| part == name);
        REDEFINABLE.binary_search(&root(path)).is_err()
            && !self.unfinished.iter().any(is_unfinished)
    }

    /// The level of the function that binds a path's first name; 0 for the module.
    pub(super) fn owner(&self, path: &str) -> usize {
        let name = root(path);
        let is_outside = |paths: &Rc<[String]>| paths.iter().any(|it| it == name);
        (self.outside.iter().position(is_outside)).unwrap_or(self.level())
    }

    /// Whether assigning to this name here would set the variable that it reads.
    pub(super) fn is_assignable(&self, name: &str) -> bool {
        let own = self.prefixes();
        is_numbered(name, own.variable)
            || is_numbered(name, own.parameter)
            || self.shared.iter().any(|it| it == name)
    }

    pub(super) fn read(&self, path: &str) -> Fragment {
        let mut read = Fragment::atom(path);
        if self.level() > 1 && (1..self.level()).contains(&self.owner(path)) {
            read = read.tagged(Construct::Closure);
        }
        if self.from_branches.iter().any(|it| it == path) {
            read = read.tagged(Construct::BranchName);
        }
        read
    }

    pub(super) fn final_names(&self) -> Vec<String> {
        let names = self.paths.iter().filter(|path| !path.contains('.'));
        let mut names = Vec::from_iter(names.cloned());
        names.sort();
        names
    }

    /// Near names are drawn more often than far ones, and values more often than definitions.
    fn pool(&mut self) -> Rc<[usize]> {
        let weight = |path: &String| match self.level() - self.owner(path) {
            _ if !self.is_usable(path) || self.from_branches.contains(path) => 0,
            _ if self.favoured.contains(path) => 90,
            _ if is_definition(root(path)) || path == "self" => 1,
            _ if self.level() == 0 => 6,
            0 => 36,
            _ if self.owner(path) > 0 => 24,
            _ => 3,
        };
        let pool = self.pool.clone().unwrap_or_else(|| {
            let weighed = self.paths.iter().map(weight).enumerate();
            (weighed.flat_map(|(position, weight)| std::iter::repeat_n(position, weight))).collect()
        });
        self.pool.insert(pool).clone()
    }
}

impl Generator<'_> {
    /// Up to `count` different paths to read.
    pub(super) fn some_reads(&mut self, count: usize) -> Vec<Fragment> {
        let pool = self.scope.pool();
        let mut reads: Vec<Fragment> = Vec::new();
        for _ in 0..count {
            let from_branch = self.wants(Construct::BranchName);
            let scope = &self.scope;
            let path = (scope.from_branches.choose(&mut self.rng))
                .filter(|name| from_branch && scope.is_usable(name))
                .or_else(|| Some(&scope.paths[*pool.choose(&mut self.rng)?]));
            if let Some(path) = path.filter(|path| reads.iter().all(|it| it.form != **path)) {
                reads.push(scope.read(path));
            }
        }
        reads
    }

    /// Paths whose values a statement may change in place.
    pub(super) fn changeable(&mut self) -> Vec<Fragment> {
        let mut reads = self.some_reads(12);
        if self.purpose == Purpose::Library {
            reads.retain(|read| self.scope.owner(&read.form) > 0);
        }
        reads
    }

    /// Paths that a statement may assign to.
    pub(super) fn assignable(&mut self) -> Vec<Fragment> {
        let mut reads = self.changeable();
        reads.retain(|read| read.form.contains('.') || self.scope.is_assignable(&read.form));
        reads
    }

    /// The first unbound name of this kind or, if there are `most` already, any of them.
    pub(super) fn new_name(&mut self, prefix: &str, most: usize) -> String {
        let mut names = (0..most).map(|number| format!("{prefix}{number}"));
        (names.find(|name| !self.scope.has(name)))
            .unwrap_or_else(|| format!("{prefix}{}", self.rng.random_range(0..most)))
    }

    pub(super) fn new_variable(&mut self) -> String {
        self.new_name(self.scope.prefixes().variable, self.rules[Size::Variables])
    }

    /// A library keeps every definition, so that tests can call it.
    pub(super) fn new_definition(&mut self, prefix: &str, most: Size) -> String {
        match self.purpose {
            Purpose::Program => self.new_name(prefix, self.rules[most]),
            Purpose::Library => self.new_name(prefix, usize::MAX),
        }
    }
}
