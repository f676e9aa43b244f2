//! Functions. A body is written against sample arguments, which later calls then resemble.

use super::calls::{Parameter, Passing, Sample};
use super::prelude::*;
use super::scope::{LEVELS, is_numbered};

/// The keys that a call passes to `**kwargs`, which the forms are apt to look up.
const EXTRA_NAMES: [&str; 2] = ["key", "ab"];

/// What a method's body needs besides its parameters.
pub(super) struct Receiver {
    pub class: String,
    pub instance: Fragment,
}

impl Generator<'_> {
    pub(super) fn function(&mut self) -> Result<Statement> {
        let name = self.new_definition(self.scope.prefixes().function, Size::Functions);
        let parameters = self.parameters();
        let definition = self.define(&name, parameters, None, |this, block| {
            this.share_a_name(block);
            this.function_body(block)
        })?;
        self.follow_up = Some(FollowUp::Call(name));
        Ok(definition)
    }

    /// A `def`, whose body `write` adds to a block while the parameters hold their samples.
    pub(super) fn define(
        &mut self,
        name: &str,
        parameters: Vec<Parameter>,
        receiver: Option<Receiver>,
        write: impl FnOnce(&mut Self, &mut Block) -> Result<()>,
    ) -> Result<Statement> {
        let (head, mut bindings) = self.signature(name, &parameters, receiver.is_some());
        if let Some(Receiver { class, instance }) = receiver {
            bindings.push(("self".to_owned(), instance));
            bindings.push(("__class__".to_owned(), Fragment::atom(class)));
        }
        let mut block = Block::default();
        self.aside(|this| {
            this.scope.enter_function();
            this.scope.nesting += 1;
            this.scope.unfinished.push(name.to_owned());
            this.bind(bindings)?;
            write(this, &mut block)
        })?;
        let role = Role::Function(self.definitions.len());
        self.definitions.push(parameters);
        Ok(Statement::headed(role, head, block.statements))
    }

    /// The head of a `def`, and the values of its parameters in the sample call.
    fn signature(
        &mut self,
        name: &str,
        parameters: &[Parameter],
        is_method: bool,
    ) -> (Fragment, Vec<(String, Fragment)>) {
        let names = &LEVELS[self.scope.level() + 1];
        let mut head = Fragment::atom("").tagged(Construct::Function);
        let mut written = Vec::from_iter(is_method.then(|| "self".to_owned()));
        let (mut bindings, mut extras, mut named) = (Vec::new(), Vec::new(), Vec::new());
        for Parameter { passing, sample } in parameters {
            let example = sample.example.clone();
            match passing {
                Passing::Required(name) => {
                    written.push(name.clone());
                    bindings.push((name.clone(), example));
                }
                Passing::Optional(name) => {
                    written.push(format!("{name}=$"));
                    head.operands.push(self.another(sample));
                    head = head.tagged(Construct::Defaults);
                    bindings.push((name.clone(), example));
                }
                Passing::Extra => extras.push(example),
                Passing::Named(key) => named.push((format!("'{key}': $"), example)),
            }
        }
        if !extras.is_empty() {
            written.push(format!("*{}", names.args));
            head = head.tagged(Construct::Args);
            bindings.push((names.args.to_owned(), Fragment::listing("(", extras, ")")));
        }
        if !named.is_empty() {
            written.push(format!("**{}", names.kwargs));
            head = head.tagged(Construct::Kwargs);
            let (pairs, values): (Vec<_>, Vec<_>) = named.into_iter().unzip();
            let dict = Fragment::new(format!("{{{}}}", pairs.join(", ")), values);
            bindings.push((names.kwargs.to_owned(), dict));
        }
        head.form = format!("def {name}({})", written.join(", "));
        (head, bindings)
    }

    pub(super) fn parameters(&mut self) -> Vec<Parameter> {
        let most = self.rules[Size::Parameters];
        let count = (self.rng.random_range(0..=most)).max(self.rng.random_range(0..=most));
        let required = match count > 0 && self.wants(Construct::Defaults) {
            true => self.rng.random_range(0..count),
            false => count,
        };
        let mut passings = self.named_parameters(count, required);
        if self.wants(Construct::Args) {
            passings.extend(vec![Passing::Extra; self.rng.random_range(1..=2)]);
        }
        if self.wants(Construct::Kwargs) {
            let keys = &EXTRA_NAMES[..self.rng.random_range(1..=2)];
            passings.extend(keys.iter().map(|key| Passing::Named(key)));
        }
        self.with_samples(passings)
    }

    pub(super) fn named_parameters(&self, count: usize, required: usize) -> Vec<Passing> {
        let prefix = LEVELS[self.scope.level() + 1].parameter;
        let passing = |number| match format!("{prefix}{number}") {
            name if number < required => Passing::Required(name),
            name => Passing::Optional(name),
        };
        (0..count).map(passing).collect()
    }

    pub(super) fn with_samples(&mut self, passings: Vec<Passing>) -> Vec<Parameter> {
        let parameter = |passing| Parameter {
            sample: self.sample(&passing),
            passing,
        };
        passings.into_iter().map(parameter).collect()
    }

    fn sample(&mut self, passing: &Passing) -> Sample {
        // A global can be an object or a function, which no literal is.
        if self.percent(15)
            && let Some(read) = self.some_reads(1).pop()
            && self.scope.owner(&read.form) == 0
        {
            return Sample {
                example: read,
                shape: None,
            };
        }
        // A default is shared between calls, and so would be between tests.
        let is_shared = self.purpose == Purpose::Library && matches!(passing, Passing::Optional(_));
        let shape = self.shape(2, !is_shared);
        Sample {
            example: self.literal_of(&shape),
            shape: Some(shape),
        }
    }

    pub(super) fn function_body(&mut self, block: &mut Block) -> Result<()> {
        let count = self.up_to(Size::Block) + usize::from(self.scope.level() == 1);
        self.fill(block, count)?;
        let may_nest = self.scope.level() == 1 && self.scope.nesting < self.rules[Size::Nesting];
        if may_nest && self.statements_left > 2 && self.wants(Construct::Closure) {
            self.add(block, |this| this.function().map(Some))?;
            let inner = format!("{}0", LEVELS[1].function);
            if self.scope.has(&inner) && self.percent(50) {
                return self.add_return(block, Fragment::atom(inner));
            }
            self.any_statement(block)?;
        }
        // Returning the locals makes every statement count towards what a test sees.
        let chance = if self.purpose == Purpose::Library {
            70
        } else {
            20
        };
        let mut value = self.computation()?;
        if self.rules[Construct::Tuple] > 0 && self.percent(chance) {
            let scope = &self.scope;
            let locals = scope
                .usable()
                .filter(|it| !it.contains('.') && scope.is_assignable(it));
            let mut items = vec![value];
            items.extend(locals.map(|name| scope.read(name)));
            value = Fragment::listing("(", items, ")").tagged(Construct::Tuple);
        }
        self.add_return(block, value)
    }

    pub(super) fn add_return(&mut self, block: &mut Block, value: Fragment) -> Result<()> {
        let line = Statement::line(Role::Return, Fragment::new("return $", [value]));
        self.add(block, |_| Ok(Some(line)))
    }

    /// At times declares a variable of the enclosing scope, so that the body may assign to it.
    pub(super) fn share_a_name(&mut self, block: &mut Block) {
        let outer = self.scope.level() - 1;
        if (outer == 0 && self.purpose == Purpose::Library) || !self.wants(Construct::SharedName) {
            return;
        }
        let is_variable = |path: &&String| {
            let prefixes = [LEVELS[outer].variable, LEVELS[outer].parameter];
            !path.contains('.') && prefixes.iter().any(|prefix| is_numbered(path, prefix))
        };
        let variables = Vec::from_iter(self.scope.usable().filter(is_variable).cloned());
        if let Some(name) = variables.choose(&mut self.rng) {
            let keyword = if outer == 0 { "global" } else { "nonlocal" };
            let line = Fragment::atom(format!("{keyword} {name}")).tagged(Construct::SharedName);
            let declaration = Statement::simple(line);
            self.summary.count_generated(&declaration);
            block.statements.push(declaration);
            self.scope.shared.push(name.clone());
            self.scope.favour(std::slice::from_ref(name));
        }
    }
}
