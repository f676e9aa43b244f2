//! An upper bound on a syntax tree's depth, found from the tokens before the tree is built.
//!
//! Walking or dropping a tree recurses, so a deep one must never come to exist.

use ruff_python_ast::token::TokenKind;

/// What a file's tokens say about its tree.
#[derive(Default)]
pub(super) struct Nesting {
    /// The brackets that are open, innermost last.
    brackets: Vec<Group>,
    /// The logical line around them.
    line: Group,
    indents: usize,
    deepest: usize,
}

/// A logical line or the inside of a bracket: a list of items, which do not nest in each other.
#[derive(Default)]
struct Group {
    /// Each operator, keyword or bracket of the current item can add one level.
    operators: usize,
    /// The depth of the current item's deepest bracket.
    deepest_bracket: usize,
    deepest_earlier_item: usize,
    /// A comma among a lambda's parameters ends no item.
    open_lambdas: usize,
    /// A `yield` encloses all the items that follow it.
    yields: usize,
}

impl Group {
    fn depth(&self) -> usize {
        self.yields + (self.operators + self.deepest_bracket).max(self.deepest_earlier_item)
    }

    fn end_item(&mut self) {
        self.deepest_earlier_item = self.depth() - self.yields;
        self.operators = 0;
        self.deepest_bracket = 0;
    }
}

impl Nesting {
    /// Takes the file's next token.
    pub(super) fn read(&mut self, token: TokenKind) {
        use TokenKind as T;
        let group = self.brackets.last_mut().unwrap_or(&mut self.line);
        match token {
            T::Lpar | T::Lsqb | T::Lbrace => {
                group.operators += 1;
                self.brackets.push(Group::default());
            }
            T::Rpar | T::Rsqb | T::Rbrace => self.close_bracket(),
            T::Comma | T::Semi if group.open_lambdas == 0 => group.end_item(),
            T::Comma | T::Semi | T::Equal => {}
            T::Colon => group.open_lambdas = group.open_lambdas.saturating_sub(1),
            T::Lambda => {
                group.operators += 1;
                group.open_lambdas += 1;
            }
            T::Yield => group.yields += 1,
            T::Indent => self.indents += 1,
            T::Dedent => self.indents = self.indents.saturating_sub(1),
            T::Newline => self.end_line(),
            _ if token.is_operator() || token.is_non_soft_keyword() => group.operators += 1,
            _ => {}
        }
    }

    pub(super) fn open_brackets(&self) -> usize {
        self.brackets.len()
    }

    /// The bound for all the tokens read.
    pub(super) fn finish(mut self) -> usize {
        while !self.brackets.is_empty() {
            self.close_bracket();
        }
        self.end_line();
        self.deepest
    }

    fn close_bracket(&mut self) {
        if let Some(inner) = self.brackets.pop() {
            let outer = self.brackets.last_mut().unwrap_or(&mut self.line);
            outer.deepest_bracket = outer.deepest_bracket.max(inner.depth());
        }
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        self.deepest = self.deepest.max(self.indents + line.depth());
    }
}
