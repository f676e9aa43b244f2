//! Which statements suit a place, and the simple ones.

use super::expressions::with_names;
use super::guards::{Aim, Offer};
use super::prelude::*;
use super::scope::LEVELS;

/// A program begins with assignments until it has this many names to work with.
const STARTING_NAMES: usize = 4;

impl Generator<'_> {
    pub(super) fn suits(&self, kind: Construct) -> bool {
        let scope = &self.scope;
        let has_room = |blocks: usize, statements: usize| {
            scope.nesting + blocks <= self.rules[Size::Nesting]
                && self.statements_left >= statements
        };
        let is_starting = self.rules[Construct::Assignment] > 0
            && self.purpose == Purpose::Program
            && (scope
                .usable()
                .nth(STARTING_NAMES.min(self.rules[Size::Variables]) - 1))
            .is_none();
        match kind {
            Construct::Assignment => true,
            _ if is_starting => false,
            Construct::If | Construct::While | Construct::For => has_room(1, 2),
            Construct::Try => has_room(1, 3),
            Construct::Jump => {
                has_room(1, 2) && !scope.is_in_finally && scope.loops + scope.level() > 0
            }
            Construct::Function => has_room(1, 3) && scope.nesting == 0,
            Construct::Class => has_room(2, 4) && scope.nesting == 0,
            Construct::Redefinition => scope.nesting == 0,
            _ => true,
        }
    }

    /// None if the guards find no operands for it.
    pub(super) fn statement(&mut self, kind: Construct) -> Result<Option<Statement>> {
        let depth = self.up_to(Size::Expression) - 1;
        let line = match kind {
            Construct::If => return self.conditional_statement().map(Some),
            Construct::While => return self.while_loop().map(Some),
            Construct::For => return self.for_loop(),
            Construct::Jump => return self.jump().map(Some),
            Construct::Try => return self.try_statement().map(Some),
            Construct::Function => return self.function().map(Some),
            Construct::Class => return self.class().map(Some),
            Construct::AugmentedAssignment => {
                self.complete_any(forms::AUGMENTED, depth, Aim::Effect)?
            }
            Construct::Mutation => self.complete_any(forms::MUTATION, depth, Aim::Effect)?,
            Construct::Unpacking => self.unpacking(depth)?,
            Construct::Redefinition => Some(self.redefinition()?),
            Construct::Print => Some(Fragment::showing("seen", self.any_expression()?)),
            _ => {
                let value = self.any_expression()?;
                return self.assignment(value).map(Some);
            }
        };
        Ok(line.map(|line| Statement::simple(line.tagged(kind))))
    }

    pub(super) fn using(&mut self, follow_up: FollowUp) -> Result<Option<Statement>> {
        let value = match follow_up {
            FollowUp::Call(name) => self.call_of(&name, 1)?,
            FollowUp::Builtin(name) if self.rules[Construct::Builtin] > 0 => {
                let call = format!("{name}(");
                let forms = forms::BUILTIN.iter().filter(|form| form.contains(&call));
                let used = self.complete_any(&Vec::from_iter(forms.copied()), 0, Aim::Value)?;
                used.map(|it| it.tagged(Construct::Builtin))
            }
            FollowUp::Builtin(_) => None,
        };
        value.map(|value| self.assignment(value)).transpose()
    }

    pub(super) fn assignment(&mut self, value: Fragment) -> Result<Statement> {
        let target = self.target(&value)?;
        // The result may be an object or a closure, with calls of its own to offer.
        let is_callable =
            [Construct::Call, Construct::Lambda].map(|it| value.constructs.contains(it));
        if is_callable.contains(&true) && self.percent(90) {
            self.follow_up = Some(FollowUp::Call(target.form.clone()));
        }
        Ok(assign(target, value))
    }

    /// Where to put a value. Earlier code reads a variable again, in a loop or a function, so the
    /// guard looks for one that holds a like value. Without one, any variable may change its type.
    fn target(&mut self, value: &Fragment) -> Result<Fragment> {
        let chance_of_reuse = if self.scope.nesting > 0 { 60 } else { 35 };
        let new = self.new_variable();
        if self.scope.has(&new) || self.percent(chance_of_reuse) {
            let mut operands = self.assignable();
            operands.retain(|it| it.form != value.form);
            let example = Some(value.clone());
            if let Some(mut found) = self.fit("$", vec![Offer { operands, example }], Aim::Value)? {
                // Assigning to a name is no use of it.
                return Ok(Fragment::atom(found.operands.remove(0).form));
            }
        }
        Ok(Fragment::atom(new))
    }

    fn unpacking(&mut self, depth: usize) -> Result<Option<Fragment>> {
        let first = self.new_variable();
        let prefix = self.scope.prefixes().variable;
        let number: usize = first[prefix.len()..]
            .parse()
            .expect("a variable is numbered");
        let second = format!("{prefix}{}", (number + 1) % self.rules[Size::Variables]);
        let form = with_names(self.one_of(forms::UNPACKING), &[first, second]);
        self.complete(&form, depth, Aim::Effect)
    }

    fn redefinition(&mut self) -> Result<Fragment> {
        let mut redefined = forms::REDEFINABLE.iter().filter(|it| self.scope.has(it));
        if let Some(&name) = redefined.next()
            && self.percent(25)
        {
            self.follow_up = Some(FollowUp::Builtin(name));
            return Ok(Fragment::atom(format!("del {name}")));
        }
        let name = self.one_of(forms::REDEFINABLE);
        let value = if self.percent(55) {
            let result = format!("{name}(*given, **named)");
            let body = self.one_of(forms::WRAPPINGS).replace('@', &result);
            let operands = Vec::from_iter(body.contains('$').then(|| self.literal()));
            let form = format!("lambda *given, {name}={name}, **named: {body}");
            Fragment::new(form, operands)
        } else if self.rules[Construct::Lambda] > 0 && self.percent(60) {
            self.lambda(1)?
        } else if self.percent(70) {
            Fragment::atom(self.one_of(forms::HARMLESS))
        } else {
            self.literal()
        };
        self.follow_up = Some(FollowUp::Builtin(name));
        Ok(Fragment::new("$target = $", [Fragment::atom(name), value]))
    }

    /// A constant of a library.
    pub(super) fn constant(&mut self) -> Statement {
        let name = self.new_name(LEVELS[0].variable, usize::MAX);
        let shape = self.shape(1, false);
        assign(Fragment::atom(name), self.literal_of(&shape))
    }

    /// Gives names values in the live interpreter alone, as a call or a loop would.
    pub(super) fn bind(&mut self, bindings: Vec<(String, Fragment)>) -> Result<()> {
        let (names, values): (Vec<_>, Vec<_>) = bindings.into_iter().unzip();
        let form = Vec::from_iter(names.iter().map(|name| format!("{name} = $"))).join("; ");
        let line = Fragment::new(form, values);
        self.run(&Statement::simple(line)).map(drop)
    }
}

pub(super) fn assign(target: Fragment, value: Fragment) -> Statement {
    let line = Fragment::new("$target = $", [target, value]);
    Statement::simple(line.tagged(Construct::Assignment))
}
