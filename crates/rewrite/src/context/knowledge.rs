//! What is known at one statement: its surroundings, and the names and types that it can use.

use std::ops::Range;

use regraft_core::patch::Side;
use regraft_core::source::{Point, StatementKind};
use regraft_core::syntax::{
    Binding, Expression, ExpressionSyntax, Kind, Module, Parameter, ParsedStatement, Scope,
};
use regraft_core::text::words;

use super::facts::{Facts, Uses};
use super::index::{FileIndex, ProgramIndex};
use super::sightings::Sightings;
use super::types::{CALLABLE, OBJECT, Type, UNKNOWN};
use super::{inference, library};
use crate::code::Code;
use crate::hints::Hints;

/// How many statements on each side count as near.
const WINDOW: usize = 30;

/// Bytes of expressions above which a statement is left alone.
const MAX_BYTES: usize = 64 << 10;

pub(crate) struct Knowledge<'a> {
    /// Its own file first.
    pub(crate) files: Vec<&'a FileIndex>,
    pub(crate) module: &'a Module,
    pub(crate) syntax: &'static dyn ExpressionSyntax,
    /// The statement's position in the module.
    pub(crate) index: usize,
    pub(crate) statement: &'a ParsedStatement,
    /// Whether this describes the moment before the statement runs, or after.
    pub(crate) side: Side,
    pub(crate) sightings: Sightings<'a>,
    pub(crate) hints: &'a Hints,
}

impl<'a> Knowledge<'a> {
    /// None if the statement is one that is left alone, or nothing is added on that side of it.
    pub(crate) fn new(
        program: &'a ProgramIndex,
        point: &Point,
        side: Side,
        sightings: Sightings<'a>,
        hints: &'a Hints,
    ) -> Option<Self> {
        let module = &program.file(point.file).module;
        let index = point.statement?;
        let statement = module.statements.get(index)?;

        // What follows one statement precedes the next, so it is offered only at a block's end.
        let is_end = statement.next.is_none()
            && !statement.kind.is_jump()
            && statement.kind != StatementKind::Elif;
        if statement.kind.is_inert()
            || statement.bytes() > MAX_BYTES
            || (side == Side::After && !is_end)
        {
            return None;
        }
        Some(Self {
            syntax: program.syntax(point.file)?,
            files: program.neighbourhood(point.file),
            module,
            index,
            statement,
            side,
            sightings,
            hints,
        })
    }

    /// The bytes of the file that a span within the statement stands for.
    pub(crate) fn in_file(&self, point: &Point, span: &Range<usize>) -> Range<usize> {
        let bytes = self.module.bytes_within(self.statement, span);
        point.span.start + bytes.start..point.span.start + bytes.end
    }

    /// The ending of the file's first line.
    pub(crate) fn newline(&self) -> &'static str {
        let first = self.module.source.split_inclusive('\n').next();
        if first.is_some_and(|it| it.ends_with("\r\n")) {
            "\r\n"
        } else {
            "\n"
        }
    }

    /// The space before a statement. None unless it begins its line.
    pub(crate) fn indentation(&self, statement: &ParsedStatement) -> Option<&'a str> {
        let before = self.module.source[..statement.span.start]
            .rsplit('\n')
            .next();
        before.filter(|it| it.trim().is_empty())
    }

    pub(crate) fn scope(&self) -> &'a Scope {
        &self.module.scopes[self.statement.scope]
    }

    /// The class of which the statement is in a method.
    pub(crate) fn class(&self) -> Option<usize> {
        let mut around = self.module.enclosing(self.statement.scope).skip(1);
        around.find(|&scope| self.module.scopes[scope].is_class())
    }

    pub(crate) fn class_scope(&self) -> Option<&'a Scope> {
        Some(&self.module.scopes[self.class()?])
    }

    /// The statement before it in its block.
    pub(crate) fn previous(&self) -> Option<&'a ParsedStatement> {
        Some(&self.module.statements[self.statement.previous?])
    }

    /// The names that the statement's comprehensions and lambdas bind.
    pub(crate) fn inner_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        (self.statement.roots.iter()).flat_map(Expression::inner_names)
    }

    /// Whether statements can be guarded or added here: an `elif` is only a clause.
    pub(crate) fn takes_statements(&self) -> bool {
        !matches!(
            self.statement.kind,
            StatementKind::Elif | StatementKind::Function | StatementKind::Class
        ) && !self.scope().is_class()
    }

    /// The statements around it in its scope, itself too, each with its distance.
    pub(crate) fn nearby(&self) -> impl Iterator<Item = (&'a ParsedStatement, usize)> + use<'a> {
        let (module, own, scope) = (self.module, self.index, self.statement.scope);
        let all = &self.scope().statements;
        let window = own.saturating_sub(WINDOW).max(all.start)..(own + WINDOW + 1).min(all.end);
        let statements = window.map(move |index| (&module.statements[index], index.abs_diff(own)));
        statements
            .filter(move |&(it, distance)| it.scope == scope && (distance == 0 || !it.is_table()))
    }

    pub(crate) fn binding(&self, name: &str) -> Option<Binding> {
        Some(self.module.resolve(name, self.statement.scope)?.1)
    }

    /// Whether using the name here would find a value.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        match self.module.resolve(name, self.statement.scope) {
            Some((scope, Binding::Variable(first))) if scope == self.statement.scope => {
                self.is_assigned(name, first)
            }
            Some(_) => true,
            None => library::is_builtin(name),
        }
    }

    /// Whether a target could be read here. Only a name is known not to have a value.
    pub(crate) fn has_value(&self, target: &Expression) -> bool {
        target.kind != Kind::Name || self.has_name(target.text())
    }

    /// Whether a local variable, which the statement `first` is the first to assign, has a value.
    fn is_assigned(&self, name: &str, first: usize) -> bool {
        let is_own = first == self.index || self.statement.nested.contains(&first);
        if self.side == Side::After && is_own {
            return true;
        }
        first < self.index || self.sightings.seen(name).next().is_some()
    }

    /// The facts of the scope that knows an expression best.
    fn facts_for(&self, text: &str) -> &'a Facts {
        let head = words(text).next().unwrap_or(text);
        let scope = match self.class() {
            Some(class) if text.starts_with("self.") => class,
            _ => (self.module.resolve(head, self.statement.scope))
                .map_or(self.statement.scope, |(scope, _)| scope),
        };
        self.files[0].facts(scope)
    }

    pub(crate) fn uses(&self, text: &str) -> Option<&'a Uses> {
        self.facts_for(text).uses(text)
    }

    pub(crate) fn is_read(&self, text: &str) -> bool {
        self.uses(text).is_some_and(|uses| uses.reads > 0)
    }

    fn known_type(&self, text: &str) -> Option<Type> {
        let written = || match self.binding(text) {
            Some(Binding::Definition(_)) => Some(CALLABLE),
            _ if text == "self" => Some(OBJECT.or(UNKNOWN)),
            _ => self.facts_for(text).type_of(text),
        };
        match self.sightings.seen_type(text) {
            Some(seen) if seen.is_known() => Some(seen),
            // That it was always `None` says nothing of what it should have been.
            Some(none) => Some(none.or(written().unwrap_or(UNKNOWN))),
            None => written(),
        }
    }

    pub(crate) fn type_of_text(&self, text: &str) -> Type {
        self.known_type(text).unwrap_or(UNKNOWN)
    }

    pub(crate) fn type_of(&self, node: &Expression) -> Type {
        let seen = self
            .sightings
            .seen_type(node.text())
            .filter(|seen| seen.is_known());
        match seen.unwrap_or_else(|| inference::type_of(node, &|text| self.known_type(text))) {
            UNKNOWN if node.kind == Kind::Call => self.result_of(node.name()),
            kind => kind,
        }
    }

    /// Whether a node names a module, function or class, or `self`, and not data.
    pub(crate) fn is_namespace(&self, node: &Expression) -> bool {
        node.kind == Kind::Name
            && match self.binding(node.text()) {
                Some(Binding::Import | Binding::Definition(_)) => !is_constant_name(node.text()),
                Some(_) => matches!(node.text(), "self" | "cls"),
                None => library::is_builtin(node.text()),
            }
    }

    /// A literal that is written with single quotes, in this file's quotes.
    pub(crate) fn literal(&self, text: &str) -> Code {
        match self.module.quote == '"' && !text.contains('"') {
            true => Code::atom(text.replace('\'', "\"")),
            false => Code::atom(text),
        }
    }

    /// Whether every name that an expression from elsewhere uses has a value here.
    pub(crate) fn has_names_of(&self, node: &Expression) -> bool {
        let inner = node.inner_names();
        let mut names = node
            .walk()
            .filter(|it| it.kind == Kind::Name)
            .map(Expression::text);
        names.all(|name| inner.contains(&name) || self.has_name(name))
    }

    /// Whether a statement of this kind is valid here.
    pub(crate) fn allows(&self, kind: StatementKind) -> bool {
        match kind {
            StatementKind::Return => self.scope().is_function,
            StatementKind::Break | StatementKind::Continue => {
                self.statement.enclosing_loop.is_some()
            }
            _ => true,
        }
    }

    pub(crate) fn is_in_generator(&self) -> bool {
        let mut roots = self.nearby().flat_map(|(statement, _)| &statement.roots);
        roots.any(|root| root.kind == Kind::Other && root.text().starts_with("yield"))
    }

    /// Whether changing a variable here could matter. Only a local one is known not to be read.
    pub(crate) fn is_read_later(&self, variable: &str) -> bool {
        if !self.scope().is_function || !self.scope().bindings.contains_key(variable) {
            return true;
        }
        let statements = &self.module.statements;
        let next = if self.side == Side::Before {
            self.index
        } else {
            self.statement.nested.end
        };
        let loops = std::iter::successors(self.statement.enclosing_loop, |&it| {
            statements[it].enclosing_loop
        });
        // A loop runs its body again, but evaluates its iterable only once.
        let first = loops.last().map_or(next, |it| {
            it + usize::from(statements[it].kind == StatementKind::For)
        });
        let mentions = self.files[0].mentions(variable);
        let later = mentions.get(mentions.partition_point(|&it| it < first));
        later.is_some_and(|&it| it < self.scope().statements.end)
    }

    /// Whether the code nearby looks for `key` in `container`.
    pub(crate) fn is_key_of(&self, key: &str, container: &str) -> bool {
        let is_lookup = |node: &Expression| match (node.kind, node.symbol(), &node.children[..]) {
            (Kind::Compare, "in" | "not in", [item, whole])
            | (Kind::Subscript, _, [whole, item]) => {
                item.text() == key && whole.text() == container
            }
            _ => false,
        };
        self.nearby()
            .any(|(statement, _)| statement.nodes().any(is_lookup))
    }

    /// Whether the tests showed the function's variables, and this one had no value.
    pub(super) fn seems_unbound(&self, name: &str) -> bool {
        self.scope().is_function
            && self.sightings.seen(name).next().is_none()
            && self
                .sightings
                .texts()
                .any(|it| self.scope().bindings.contains_key(it))
    }

    /// Whether the tests showed the receiver's attributes, and `name` is not among them.
    pub(crate) fn lacks(&self, receiver: &str, name: &str) -> bool {
        let lists = || {
            self.sightings
                .seen(receiver)
                .flat_map(|seen| [&seen.attributes, &seen.methods])
        };
        let seen = self.sightings.seen_type(receiver);
        let kind = seen.map_or(UNKNOWN, |_| self.type_of_text(receiver));
        if kind.may_be(OBJECT.or(UNKNOWN)) {
            lists().any(|names| !names.is_empty()) && !lists().any(|names| names.contains(name))
        } else {
            let mut owners = library::methods_named(name).peekable();
            owners.peek().is_some() && !owners.any(|it| kind.may_be(it.receiver))
        }
    }

    pub(super) fn definition(&self, name: &str) -> Option<(&'a FileIndex, usize)> {
        let mut files = self.files.iter().filter(|_| !name.is_empty());
        files.find_map(|&file| Some((file, file.definitions(name).next()?.0)))
    }

    /// The project's function that a call of this name probably runs.
    pub(crate) fn function(&self, name: &str) -> Option<&'a Scope> {
        let own = self.files[0]
            .definitions(name)
            .find(|(_, it)| it.parent == self.class());
        let (file, scope) = own
            .map(|(scope, _)| (self.files[0], scope))
            .or_else(|| self.definition(name))?;
        let scopes = &file.module.scopes;
        match scopes[scope].bindings.get("__init__") {
            _ if scopes[scope].is_function => Some(&scopes[scope]),
            Some(&Binding::Definition(initialiser)) => Some(&scopes[initialiser]),
            _ => None,
        }
    }

    /// What the project's function or class of this name gives.
    pub(super) fn result_of(&self, name: &str) -> Type {
        match self.definition(name) {
            Some((file, scope)) if file.module.scopes[scope].is_class() => OBJECT,
            Some((file, scope)) => file.facts(scope).result(),
            None => UNKNOWN,
        }
    }

    /// Some of this file's calls of a function or method.
    pub(crate) fn calls_of(&self, name: &str) -> impl Iterator<Item = &Expression> {
        let nodes = self.files[0].nodes_near(name);
        nodes.filter(move |it| it.kind == Kind::Call && it.name() == name)
    }

    /// Those of the project's function of this name, if there is one.
    pub(crate) fn parameters_of(&self, name: &str) -> &'a [Parameter] {
        self.function(name).map_or(&[], Scope::signature)
    }

    /// The name of the parameter for which an argument of `call` is given, or nothing.
    pub(crate) fn parameter_for(&self, call: &Expression, position: usize) -> &'a str {
        let parameters = self.parameters_of(call.name());
        parameters.get(position).map_or("", |it| &it.name)
    }

    /// How likely a function or method of this name is to take so many arguments.
    pub(crate) fn takes(&self, name: &str, arguments: usize) -> f32 {
        let mut built_in = library::methods_named(name).peekable();
        match (self.function(name), built_in.peek().is_some()) {
            _ if built_in.any(|it| it.take(arguments)) => 1.0,
            (Some(function), _) if function.takes(arguments) => 1.0,
            (Some(_), _) | (None, true) => 0.01,
            (None, false) => 0.5,
        }
    }
}

pub(super) fn is_constant_name(name: &str) -> bool {
    !name.contains(char::is_lowercase)
}
