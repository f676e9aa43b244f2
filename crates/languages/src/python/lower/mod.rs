//! Builds the [`Module`] of a file: each statement's expressions, and what each scope binds.
//!
//! These bindings serve guesses at what a programmer might write. Verdicts need exact ones, which
//! `scope` gives.

mod expressions;

use std::collections::HashSet;
use std::sync::Arc;

use regraft_core::source::{Statement, StatementKind, Structure};
use regraft_core::syntax::{Binding, Module, Parameter, ParsedStatement, Precedence, Role, Scope};
use ruff_python_ast::token::{TokenKind, Tokens};
use ruff_python_ast::{Alias, Stmt, StmtClassDef, StmtFunctionDef, StmtGlobal, StmtNonlocal};
use ruff_text_size::Ranged;

use self::expressions::Lowering;
use super::encoding::{Bytewise, foreign_encoding};
use super::parse::parse;
use super::walk::{Visit, preorder};

pub(super) fn module(bytes: &[u8], structure: &Structure) -> Option<Module> {
    let utf8 = (str::from_utf8(bytes).ok()).filter(|_| foreign_encoding(bytes).is_none());
    let (source, parsed): (Arc<str>, _) = match utf8 {
        Some(text) => (text.into(), parse(bytes).ok()?),
        None => {
            let Bytewise { text, for_parser } = Bytewise::new(bytes);
            (text.into(), parse(for_parser.as_bytes()).ok()?)
        }
    };
    let top = Scope {
        statements: 0..structure.statements().len(),
        ..Scope::default()
    };
    let mut reader = Reader {
        lowering: Lowering::new(&source, parsed.tokens()),
        declared: HashSet::new(),
        scope: 0,
        module: Module {
            source: Arc::clone(&source),
            is_utf8: utf8.is_some(),
            quote: usual_quote(&source, parsed.tokens()),
            scopes: vec![top],
            ..Module::default()
        },
    };
    for (visit, statement) in preorder(parsed.suite()).iter().zip(structure.statements()) {
        reader.read(visit, statement);
    }
    Some(reader.module)
}

fn usual_quote(source: &str, tokens: &Tokens) -> char {
    let strings = (tokens.iter())
        .filter(|token| token.kind() == TokenKind::String && !token.is_triple_quoted_string());
    let (single, double): (Vec<&_>, Vec<&_>) =
        strings.partition(|it| source[it.range()].ends_with('\''));
    if single.len() > double.len() {
        '\''
    } else {
        '"'
    }
}

struct Reader<'a> {
    lowering: Lowering<'a>,
    /// Each scope, with the names of its `global` and `nonlocal` statements so far.
    declared: HashSet<(usize, String)>,
    /// That of the statement which is being read.
    scope: usize,
    module: Module,
}

impl Reader<'_> {
    fn read(&mut self, visit: &Visit, statement: &Statement) {
        let number = self.module.statements.len();
        let has_it = |&scope: &usize| self.module.scopes[scope].statements.contains(&number);
        let scope = self.module.enclosing(self.scope).find(has_it);
        self.scope = scope.unwrap_or(0);
        if let Some(name) = visit.caught_as {
            self.bind(&self.spelling(name), Binding::Variable(number - 1));
        }
        let roots = match visit.elif {
            Some(test) => vec![self.lowering.node(test, Role::Test, Precedence::Lambda)],
            None => self.lowering.roots(visit.statement),
        };
        for root in &roots {
            let inner = root.inner_names();
            for name in root.assigned().filter(|name| !inner.contains(name)) {
                self.bind(name, Binding::Variable(number));
            }
        }
        let operator = match (statement.kind, &roots[..]) {
            (StatementKind::Assign | StatementKind::Augmented, [target, value]) => {
                Some(self.lowering.operator(target, value))
            }
            _ => None,
        };
        self.module.statements.push(ParsedStatement {
            statement: statement.clone(),
            span: visit.range.to_std_range(),
            roots,
            operator: operator.filter(|span| !self.module.text(span).starts_with(':')),
            scope: self.scope,
            nested: number + 1..statement.end,
        });
        self.read_names(visit.statement, number);
    }

    /// Takes in what a statement says of names outside its roots.
    fn read_names(&mut self, statement: &Stmt, number: usize) {
        match statement {
            Stmt::FunctionDef(it) => self.enter(self.function(it), number),
            Stmt::ClassDef(it) => self.enter(self.class(it), number),
            Stmt::Return(it) => self.module.scopes[self.scope].gives_value |= it.value.is_some(),
            Stmt::Global(StmtGlobal { names, .. }) | Stmt::Nonlocal(StmtNonlocal { names, .. }) => {
                for name in names {
                    self.declared.insert((self.scope, self.spelling(name)));
                }
            }
            Stmt::Import(it) => self.import(&it.names),
            Stmt::ImportFrom(it) => {
                let words = it.module.iter().flat_map(|path| path.split('.'));
                self.module.imported.extend(words.map(str::to_owned));
                self.import(&it.names);
            }
            _ => {}
        }
    }

    fn bind(&mut self, name: &str, binding: Binding) {
        let key = (self.scope, name.to_owned());
        if !self.declared.contains(&key) {
            let bindings = &mut self.module.scopes[self.scope].bindings;
            bindings.entry(key.1).or_insert(binding);
        }
    }

    /// The file's own spelling: the parser's differs in a file that is not UTF-8.
    fn spelling(&self, name: &impl Ranged) -> String {
        self.module.source[name.range()].to_owned()
    }

    fn import(&mut self, aliases: &[Alias]) {
        for alias in aliases {
            let words = alias.name.split('.').map(str::to_owned);
            self.module.imported.extend(words);
            let path = self.spelling(alias.asname.as_ref().unwrap_or(&alias.name));
            self.bind(path.split('.').next().unwrap_or(&path), Binding::Import);
        }
    }

    /// Begins the scope that the statement `number` defines.
    fn enter(&mut self, scope: Scope, number: usize) {
        let index = self.module.scopes.len();
        self.bind(&scope.name, Binding::Definition(index));
        self.module.scopes.push(Scope {
            parent: Some(std::mem::replace(&mut self.scope, index)),
            statements: self.module.statements[number].nested.clone(),
            ..scope
        });
    }

    fn function(&self, function: &StmtFunctionDef) -> Scope {
        let all = &function.parameters;
        let node = |it| self.lowering.node(it, Role::Value, Precedence::Lambda);
        let positional = all.posonlyargs.len() + all.args.len();
        let parameters = all
            .iter_non_variadic_params()
            .enumerate()
            .map(|(index, it)| Parameter {
                name: self.spelling(it.name()),
                annotation: it.annotation().map(node),
                default: it.default().map(node),
                is_keyword_only: index >= positional,
            });
        let variadics = [("*", &all.vararg), ("**", &all.kwarg)]
            .into_iter()
            .filter_map(|(stars, it)| {
                Some(format!("{stars}{}", self.spelling(&it.as_ref()?.name)))
            });
        Scope {
            name: self.spelling(&function.name),
            is_function: true,
            has_receiver: (all.iter_non_variadic_params().next())
                .is_some_and(|it| matches!(it.name().as_str(), "self" | "cls")),
            is_property: (function.decorator_list.iter())
                .any(|it| self.spelling(it).ends_with("property")),
            bindings: all
                .iter()
                .map(|it| (self.spelling(it.name()), Binding::Parameter))
                .collect(),
            parameters: parameters.collect(),
            variadics: variadics.collect(),
            ..Scope::default()
        }
    }

    fn class(&self, class: &StmtClassDef) -> Scope {
        let node = |base| self.lowering.node(base, Role::Value, Precedence::Lambda);
        let name = |base| node(base).name().to_owned();
        Scope {
            name: self.spelling(&class.name),
            gives_value: true,
            bases: class.bases().iter().map(name).collect(),
            ..Scope::default()
        }
    }
}
