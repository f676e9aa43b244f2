//! Expressions, built from the operands upwards.

use super::guards::Aim;
use super::prelude::*;

/// How many forms are drawn before giving up on one that fits.
const DRAWS: usize = 3;
/// Lambdas and comprehensions within each other. The body of one may be an operation at any depth,
/// so rules that favour them would otherwise nest them without end.
const MOST_INLINE_BODIES: usize = 8;

impl Generator<'_> {
    /// An expression as deep as the rules allow, or less.
    pub(super) fn any_expression(&mut self) -> Result<Fragment> {
        let depth = self.up_to(Size::Expression);
        self.expression(depth)
    }

    pub(super) fn expression(&mut self, depth: usize) -> Result<Fragment> {
        let kinds = Vec::from_iter(Construct::all_in(Category::Expression));
        self.expression_among(&kinds, depth, Aim::Truth)
    }

    /// An expression that is no bare literal, if the rules allow one.
    pub(super) fn computation(&mut self) -> Result<Fragment> {
        let kinds = Construct::all_in(Category::Expression).filter(|it| !SCALARS.contains(it));
        let depth = self.up_to(Size::Expression);
        self.expression_among(&Vec::from_iter(kinds), depth, Aim::Truth)
    }

    /// A test. With `Aim::Truth`, one that holds now.
    pub(super) fn condition(&mut self, aim: Aim) -> Result<Fragment> {
        let depth = self.up_to(Size::Expression);
        if self.rules[Construct::Boolean] > 0 && depth > 1 && self.percent(30) {
            let form = self.one_of(&["$ and $", "$ or $", "$ and not $"]);
            let mut operands = Vec::new();
            for aim in [aim, Aim::Value] {
                operands.push(self.expression_among(&[Construct::Comparison], depth - 1, aim)?);
            }
            return Ok(Fragment::new(form, operands).tagged(Construct::Boolean));
        }
        self.expression_among(&[Construct::Comparison], depth, aim)
    }

    fn expression_among(
        &mut self,
        kinds: &[Construct],
        depth: usize,
        aim: Aim,
    ) -> Result<Fragment> {
        for _ in 0..if depth > 0 { DRAWS } else { 0 } {
            // An expression may be false now and then, but a test that must hold may not.
            let may_be_false = kinds.len() > 1 && self.percent(25);
            let aim = if may_be_false { Aim::Value } else { aim };
            if let Some(kind) = self.draw(kinds)
                && let Some(operation) = self.operation(kind, depth - 1, aim)?
            {
                return Ok(operation.tagged(kind));
            }
        }
        Ok(self.some_reads(1).pop().unwrap_or_else(|| self.literal()))
    }

    /// An operation of one kind, whose operands are up to `depth` deep.
    fn operation(&mut self, kind: Construct, depth: usize, aim: Aim) -> Result<Option<Fragment>> {
        let forms = match kind {
            Construct::Arithmetic => forms::ARITHMETIC,
            Construct::Comparison => forms::COMPARISON,
            Construct::Boolean => forms::BOOLEAN,
            Construct::Subscript => forms::SUBSCRIPT,
            Construct::Method => forms::METHOD,
            Construct::Builtin => forms::BUILTIN,
            Construct::Fstring => forms::FSTRING,
            Construct::Tuple if self.percent(50) => forms::TUPLE,
            Construct::List if self.percent(50) => forms::LIST,
            Construct::Dict if self.percent(50) => forms::DICT,
            Construct::Set if self.percent(50) => forms::SET,
            Construct::Conditional => return self.conditional(depth).map(Some),
            Construct::Call => return self.call_among(|_| true, depth),
            Construct::Comprehension | Construct::Lambda
                if self.scope.inline_bodies >= MOST_INLINE_BODIES =>
            {
                return Ok(None);
            }
            Construct::Comprehension => return self.comprehension(depth),
            Construct::Lambda => return self.lambda(depth).map(Some),
            _ => {
                let shape = self.shape_of(kind, 2, true);
                return Ok(Some(self.literal_of(&shape)));
            }
        };
        self.complete_any(forms, depth, aim)
    }

    /// One of `forms`, filled. A form for which nothing fits gives way to another.
    pub(super) fn complete_any(
        &mut self,
        forms: &[&str],
        depth: usize,
        aim: Aim,
    ) -> Result<Option<Fragment>> {
        for draw in 0..DRAWS {
            let form = self.one_of(forms);
            // Operations that were built as operands are lost with their form, so risk it once.
            let depth = if draw == 0 { depth } else { 0 };
            if let Some(fragment) = self.complete(form, depth, aim)? {
                return Ok(Some(fragment));
            }
        }
        Ok(None)
    }

    fn conditional(&mut self, depth: usize) -> Result<Fragment> {
        let test = self.expression_among(&[Construct::Comparison], depth.max(1), Aim::Value)?;
        let operands = [self.expression(depth)?, test, self.expression(depth)?];
        Ok(Fragment::new("$ if $ else $", operands))
    }

    /// The head of a loop that takes at least one turn.
    pub(super) fn iteration(
        &mut self,
        names: [String; 2],
        depth: usize,
    ) -> Result<Option<Fragment>> {
        let forms = forms::ITERATION.iter();
        let forms = Vec::from_iter(forms.map(|form| with_names(form, &names)));
        let forms = Vec::from_iter(forms.iter().map(String::as_str));
        self.complete_any(&forms, depth, Aim::Turn)
    }

    /// Binds a loop's variables as its first turn would.
    pub(super) fn take_first_turn(&mut self, head: &Fragment) -> Result<()> {
        let stop = Statement::line(Role::Jump, Fragment::atom("break"));
        let turn = Statement::headed(Role::Loop, head.clone(), vec![stop]);
        self.run(&turn).map(drop)
    }

    fn comprehension(&mut self, depth: usize) -> Result<Option<Fragment>> {
        let names = ["e", "d"].map(|prefix| self.new_name(prefix, usize::MAX));
        let Some(head) = self.iteration(names.clone(), depth)? else {
            return Ok(None);
        };
        let (element, filter) = self.aside(|this| {
            this.scope.inline_bodies += 1;
            this.take_first_turn(&head)?;
            this.scope.favour(&names);
            let element = this.expression(depth.max(1))?;
            let filter = this.percent(35).then(|| this.condition(Aim::Truth));
            Ok((element, filter.transpose()?))
        })?;
        let key = format!("{{{}: ", names[0]);
        let mut brackets = vec![("[", "]"), ("[", "]"), ("{", "}"), (&key, "}")];
        if self.rules[Construct::Builtin] > 0 {
            brackets.extend([("sum(", ")"), ("tuple(", ")")]);
        }
        let drawn = self.one_of(&brackets);
        let written = |(open, close), filter: Option<&Fragment>| {
            let test = if filter.is_some() { " if $" } else { "" };
            let operands = [&element].into_iter().chain(&head.operands).chain(filter);
            let form = format!("{open}$each {}{test}{close}", head.form);
            Fragment::new(form, Vec::from_iter(operands.cloned()))
        };
        // Its parts fit the first item. The others may not, nor its elements the brackets.
        let offer = vec![written(drawn, filter.as_ref()), written(("[", "]"), None)];
        let fitting = self.fit("$", vec![offer.into()], Aim::Value)?;
        Ok(fitting.and_then(|mut it| it.operands.pop()))
    }

    pub(super) fn lambda(&mut self, depth: usize) -> Result<Fragment> {
        let count = self.rng.random_range(1..=2);
        let names = ["u", "w"].map(|prefix| self.new_name(prefix, usize::MAX));
        let names = &names[..count];
        let samples = Vec::from_iter(names.iter().map(|name| (name.clone(), self.literal())));
        let body = self.aside(|this| {
            this.scope.inline_bodies += 1;
            this.scope.enter_function();
            this.bind(samples)?;
            this.scope.favour(names);
            this.expression(depth.max(1))
        })?;
        let form = format!("lambda {}: $each", names.join(", "));
        Ok(Fragment::new(form, [body]).tagged(Construct::Lambda))
    }
}

/// A form with names in the places of `@` and `#`.
pub(super) fn with_names(form: &str, [first, second]: &[String; 2]) -> String {
    form.replace('@', first).replace('#', second)
}
