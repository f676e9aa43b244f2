//! Builds a [`Module`] from a file.

use std::sync::Arc;

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{Alias, ExceptHandler, Stmt, StmtClassDef, StmtFunctionDef, StmtIf};
use ruff_text_size::{Ranged, TextRange};

use super::lower::Lowering;
use super::{Binding, Form, Module, Node, Parameter, Precedence, Role, Scope, Statement};
use regraft_languages::python::encoding::{Bytewise, foreign_encoding};
use regraft_languages::python::parse::parse;

impl Module {
    /// It is empty if the file does not parse.
    pub(crate) fn read(bytes: &[u8]) -> Self {
        let utf8 = str::from_utf8(bytes)
            .ok()
            .filter(|_| foreign_encoding(bytes).is_none());
        let (source, parsed): (Arc<str>, _) = match utf8 {
            Some(text) => (text.into(), parse(bytes)),
            None => {
                let Bytewise { text, for_parser } = Bytewise::new(bytes);
                (text.into(), parse(for_parser.as_bytes()))
            }
        };
        let Ok(parsed) = parsed else {
            return Self::default();
        };
        let strings = (parsed.tokens().iter())
            .filter(|token| token.kind() == TokenKind::String && !token.is_triple_quoted_string());
        let (single, double): (Vec<&_>, Vec<&_>) =
            strings.partition(|it| source[it.range()].ends_with('\''));
        let mut reader = Reader {
            lowering: Lowering::new(&source, parsed.tokens()),
            module: Self {
                source: Arc::clone(&source),
                is_utf8: utf8.is_some(),
                quote: if single.len() > double.len() {
                    '\''
                } else {
                    '"'
                },
                ..Self::default()
            },
        };
        reader.scope(Scope::default(), None, parsed.suite());
        reader.module
    }
}

/// What the statements of one block have in common.
#[derive(Clone, Copy)]
struct Block {
    scope: usize,
    parent: Option<usize>,
    enclosing_loop: Option<usize>,
}

struct Reader<'a> {
    lowering: Lowering<'a>,
    module: Module,
}

impl Reader<'_> {
    fn scope(&mut self, scope: Scope, parent: Option<usize>, body: &[Stmt]) {
        let (index, first) = (self.module.scopes.len(), self.module.statements.len());
        self.module.scopes.push(scope);
        let block = Block {
            scope: index,
            parent,
            enclosing_loop: None,
        };
        self.block(body, block);
        self.module.scopes[index].statements = first..self.module.statements.len();
    }

    fn block(&mut self, body: &[Stmt], block: Block) {
        let mut previous: Option<usize> = None;
        for statement in body {
            let index = self.module.statements.len();
            let (form, roots) = self.lowering.roots(statement);
            self.record(form, statement.range(), roots, block);
            self.contents(statement, index, block);
            let statements = &mut self.module.statements;
            statements[index].nested.end = statements.len();
            statements[index].previous = previous;
            if let Some(previous) = previous.replace(index) {
                statements[previous].next = Some(index);
            }
        }
    }

    fn record(&mut self, form: Form, range: TextRange, roots: Vec<Node>, block: Block) {
        let index = self.module.statements.len();
        for root in &roots {
            let inner = root.inner_names();
            for name in root.assigned().filter(|name| !inner.contains(name)) {
                self.bind(name, Binding::Variable(index), block);
            }
        }
        let operator = match (form, &roots[..]) {
            (Form::Assign | Form::Augmented, [target, value]) => {
                Some(self.lowering.operator(target, value))
            }
            _ => None,
        };
        self.module.statements.push(Statement {
            form,
            span: range.to_std_range(),
            roots,
            operator: operator.filter(|span| !self.module.source[span.clone()].starts_with(':')),
            scope: block.scope,
            parent: block.parent,
            enclosing_loop: block.enclosing_loop,
            previous: None,
            next: None,
            nested: index + 1..index + 1,
            has_else: false,
        });
    }

    fn bind(&mut self, name: &str, binding: Binding, block: Block) {
        let scope = &mut self.module.scopes[block.scope];
        if scope.declared.iter().all(|it| it != name) {
            scope.bindings.entry(name.to_owned()).or_insert(binding);
        }
    }

    /// The file's own spelling: the parser's differs in a file that is not UTF-8.
    fn spelling(&self, name: &impl Ranged) -> String {
        self.module.source[name.range()].to_owned()
    }

    /// Reads the blocks within a statement, and the names that it binds outside its roots.
    fn contents(&mut self, statement: &Stmt, index: usize, block: Block) {
        let parent = Some(index);
        let inner = Block { parent, ..block };
        let looped = Block {
            enclosing_loop: parent,
            ..inner
        };
        match statement {
            Stmt::If(it) => self.branches(it, index, inner),
            Stmt::While(ruff_python_ast::StmtWhile { body, orelse, .. })
            | Stmt::For(ruff_python_ast::StmtFor { body, orelse, .. }) => {
                self.block(body, looped);
                self.block(orelse, inner);
            }
            Stmt::With(it) => self.block(&it.body, inner),
            Stmt::Match(it) => (it.cases.iter()).for_each(|case| self.block(&case.body, inner)),
            Stmt::Try(it) => {
                self.block(&it.body, inner);
                for ExceptHandler::ExceptHandler(handler) in &it.handlers {
                    if let Some(name) = &handler.name {
                        let before = self.module.statements.len() - 1;
                        self.bind(&self.spelling(name), Binding::Variable(before), block);
                    }
                    self.block(&handler.body, inner);
                }
                self.block(&it.orelse, inner);
                self.block(&it.finalbody, inner);
            }
            Stmt::FunctionDef(it) => self.definition(self.function(it), &it.body, inner),
            Stmt::ClassDef(it) => self.definition(self.class(it), &it.body, inner),
            Stmt::Return(it) => self.module.scopes[block.scope].gives_value |= it.value.is_some(),
            Stmt::Global(ruff_python_ast::StmtGlobal { names, .. })
            | Stmt::Nonlocal(ruff_python_ast::StmtNonlocal { names, .. }) => {
                let names = Vec::from_iter(names.iter().map(|name| self.spelling(name)));
                self.module.scopes[block.scope].declared.extend(names);
            }
            Stmt::Import(it) => self.import(&it.names, block),
            Stmt::ImportFrom(it) => {
                let words = it.module.iter().flat_map(|path| path.split('.'));
                self.module.imported.extend(words.map(str::to_owned));
                self.import(&it.names, block);
            }
            _ => {}
        }
    }

    fn branches(&mut self, chain: &StmtIf, index: usize, mut block: Block) {
        let mut heads = vec![index];
        self.block(&chain.body, block);
        for clause in &chain.elif_else_clauses {
            if let Some(test) = &clause.test {
                let test = self.lowering.node(test, Role::Test, Precedence::Lambda);
                heads.push(self.module.statements.len());
                self.record(
                    Form::Elif,
                    TextRange::new(clause.start(), chain.end()),
                    vec![test],
                    block,
                );
                block.parent = heads.last().copied();
            }
            self.block(&clause.body, block);
        }
        let has_else = (chain.elif_else_clauses.last()).is_some_and(|it| it.test.is_none());
        for head in heads {
            self.module.statements[head].has_else = has_else;
            self.module.statements[head].nested.end = self.module.statements.len();
        }
    }

    fn import(&mut self, aliases: &[Alias], block: Block) {
        for alias in aliases {
            self.module
                .imported
                .extend(alias.name.split('.').map(str::to_owned));
            let path = self.spelling(alias.asname.as_ref().unwrap_or(&alias.name));
            self.bind(
                path.split('.').next().unwrap_or(&path),
                Binding::Import,
                block,
            );
        }
    }

    fn definition(&mut self, scope: Scope, body: &[Stmt], block: Block) {
        self.bind(
            &scope.name,
            Binding::Definition(self.module.scopes.len()),
            block,
        );
        let parent = Some(block.scope);
        self.scope(Scope { parent, ..scope }, block.parent, body);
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
        let name = |base| {
            self.lowering
                .node(base, Role::Value, Precedence::Lambda)
                .name()
                .to_owned()
        };
        Scope {
            name: self.spelling(&class.name),
            gives_value: true,
            bases: class.bases().iter().map(name).collect(),
            ..Scope::default()
        }
    }
}
