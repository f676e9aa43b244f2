//! Classes. Each method is written against an instance of the class as it stands so far.

use super::functions::Receiver;
use super::guards::Aim;
use super::prelude::*;
use super::scope::{CLASS, is_numbered};
use super::statements::assign;

/// Classes share these few names, so that they override each other's members.
const METHODS: [&str; 3] = ["m0", "m1", "m2"];
const CLASS_FIELDS: [&str; 2] = ["q0", "q1"];
const FIELDS: [&str; 3] = ["self.p0", "self.p1", "self.p2"];
/// With the number of parameters. None affects hashing, which would bring in addresses.
const OPERATORS: [(&str, usize); 7] = [
    ("__add__", 1),
    ("__radd__", 1),
    ("__sub__", 1),
    ("__lt__", 1),
    ("__contains__", 1),
    ("__neg__", 0),
    ("__call__", 1),
];

impl Generator<'_> {
    pub(super) fn class(&mut self) -> Result<Statement> {
        let name = self.new_definition(CLASS, Size::Classes);
        let head = self.class_head(&name)?;
        let is_derived = !head.operands.is_empty();
        let mut class = Statement::line(Role::Block, head);
        self.aside(|this| {
            this.scope.nesting += 1;
            this.scope.unfinished.push(name.clone());
            if this.run(&class)?.is_some() {
                return Ok(());
            }
            if this.percent(40) {
                let field = Fragment::atom(this.one_of(&CLASS_FIELDS));
                let shape = this.shape(1, this.purpose == Purpose::Program);
                let value = this.literal_of(&shape);
                this.add_member(&mut class, |_| Ok(assign(field, value)))?;
            }
            if !is_derived || this.percent(50) {
                this.add_member(&mut class, |this| this.initialiser(&name))?;
            }
            let mut methods = METHODS;
            methods.shuffle(&mut this.rng);
            let count = if this.percent(25) { 2 } else { 1 };
            for method in methods.into_iter().take(count) {
                if this.statements_left > 2 {
                    this.add_member(&mut class, |this| this.method(&name, method))?;
                }
            }
            if this.statements_left > 2 && this.percent(25) {
                this.add_member(&mut class, |this| this.operator(&name))?;
            }
            Ok(())
        })?;
        self.follow_up = Some(FollowUp::Call(name));
        Ok(class)
    }

    fn class_head(&mut self, name: &str) -> Result<Fragment> {
        let is_base = |path: &&String| is_numbered(path, CLASS) && !path.contains('.');
        let bases = self.scope.usable().filter(is_base).filter(|it| *it != name);
        let mut bases = Vec::from_iter(bases.map(Fragment::atom));
        bases.shuffle(&mut self.rng);
        let head = |form: &str, bases: Vec<Fragment>| {
            Fragment::new(format!("class {name}{form}"), bases).tagged(Construct::Class)
        };
        if bases.len() > 1 && self.wants(Construct::MultipleInheritance) {
            let others = Vec::from_iter(bases.iter().rev().cloned());
            let offers = vec![bases.clone().into(), others.into()];
            // Two bases fit if they allow one order of resolution.
            if let Some(pair) = self.fit("_derive($, $)", offers, Aim::Effect)? {
                return Ok(head("($, $)", pair.operands).tagged(Construct::MultipleInheritance));
            }
        }
        Ok(match bases.pop() {
            Some(base) if self.wants(Construct::SingleInheritance) => {
                head("($)", vec![base]).tagged(Construct::SingleInheritance)
            }
            _ => head("", Vec::new()),
        })
    }

    /// A member runs as part of its class, which is defined anew with it.
    fn add_member(
        &mut self,
        class: &mut Statement,
        make: impl FnOnce(&mut Self) -> Result<Statement>,
    ) -> Result<()> {
        let left = self.statements_left;
        let member = make(self)?;
        class.last_body().push(member.clone());
        let failure = self.run(class)?;
        self.count(&member, failure.as_ref());
        self.statements_left = match failure {
            None => left.saturating_sub(member.size()),
            Some(_) => {
                class.last_body().pop();
                left
            }
        };
        Ok(())
    }

    fn initialiser(&mut self, class: &str) -> Result<Statement> {
        let (parameters, receiver) = (self.parameters(), blank(class));
        self.define("__init__", parameters, Some(receiver), |this, block| {
            let inherited = this.inherited_call("__init__")?;
            let is_derived = inherited.is_some();
            this.add(block, |_| Ok(inherited.map(Statement::simple)))?;
            let first = if is_derived {
                this.rng.random_range(0..FIELDS.len())
            } else {
                0
            };
            for field in FIELDS.iter().skip(first).take(this.rng.random_range(1..=2)) {
                let depth = this.rng.random_range(0..=1);
                this.add(block, |this| {
                    Ok(Some(assign(
                        Fragment::atom(*field),
                        this.expression(depth)?,
                    )))
                })?;
            }
            Ok(())
        })
    }

    fn method(&mut self, class: &str, name: &str) -> Result<Statement> {
        let (parameters, receiver) = (self.parameters(), self.receiver(class)?);
        self.define(name, parameters, Some(receiver), |this, block| {
            this.share_a_name(block);
            if this.percent(70) {
                this.add(block, |this| {
                    let inherited = this.inherited_call(name)?;
                    inherited.map(|call| this.assignment(call)).transpose()
                })?;
            }
            this.function_body(block)
        })
    }

    fn operator(&mut self, class: &str) -> Result<Statement> {
        let (name, count) = self.one_of(&OPERATORS);
        let parameters = self.with_samples(self.named_parameters(count, count));
        let receiver = self.receiver(class)?;
        self.define(name, parameters, Some(receiver), |this, block| {
            let value = this.computation()?;
            this.add_return(block, value)
        })
    }

    fn receiver(&mut self, class: &str) -> Result<Receiver> {
        let mut receiver = blank(class);
        if self.is_guarded()
            && let Some(callee) = self.live.callees()?.iter().find(|it| it.path == class)
            && let Some(instance) = self.call(callee, 0)?
        {
            receiver.instance = instance;
        }
        Ok(receiver)
    }

    /// A call through `super()`. It stays out of lambdas and comprehensions, where that fails.
    fn inherited_call(&mut self, method: &str) -> Result<Option<Fragment>> {
        match self.live.inherited(method)? {
            Some(callee) if self.rules[Construct::Call] > 0 => self.call(&callee, 0),
            _ => Ok(None),
        }
    }
}

/// With an instance on which `__init__` has not run.
fn blank(class: &str) -> Receiver {
    Receiver {
        class: class.to_owned(),
        instance: Fragment::atom(format!("_blank({class})")),
    }
}
