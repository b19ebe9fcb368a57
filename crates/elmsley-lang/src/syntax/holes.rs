//! The grammar of holes, which are the designer's choices.

use elmsley_core::source::{Diagnostic, Span};

use super::parser::{Parsed, Parser};
use super::tree::{Alternative, ExprKind, StatementHole};

impl Parser<'_> {
    /// What follows the `??` at `marks`, where a value is wanted.
    pub fn value_hole(&mut self, marks: Span) -> Parsed<ExprKind> {
        self.holes.push(marks);
        if self.sees("{") {
            let error = Diagnostic::at(marks, "`?? { … }` stands for statements, and a value is wanted here");
            return Err(error.hint("put the values in a list, as in `?? [1, 2, 5]`"));
        }
        if self.is_in_hole {
            return Err(Diagnostic::at(marks, "this `??` is inside the list of the one before it")
                .hint("put each in brackets, as in `(?? 1..6) + (?? 1..6)`"));
        }
        self.is_in_hole = true;
        let options = self.options()?;
        self.is_in_hole = false;
        Ok(ExprKind::Hole(options))
    }

    /// What follows the `??` at `marks`, where a statement is wanted.
    pub fn statement_hole(&mut self, marks: Span) -> Parsed<StatementHole> {
        self.holes.push(marks);
        let count = if self.sees("{") || self.at_statement_end() { None } else { Some(self.expression()?) };
        if !self.sees("{") {
            return Err(self.expected("`{`").hint("list the moves to pick from, as in `?? { cut 1 | turn }`"));
        }
        let alternatives = self.braced(|parser| {
            let mut alternatives = vec![parser.alternative()?];
            while parser.eat("|") {
                alternatives.push(parser.alternative()?);
            }
            Ok(alternatives)
        })?;
        Ok(StatementHole { count, alternatives })
    }

    fn alternative(&mut self) -> Parsed<Alternative> {
        let statements = self.statements()?;
        let here = self.peek().span.range().start;
        let ends = statements.first().zip(statements.last());
        let span = ends.map_or(Span::new(here..here), |(first, last)| first.span.to(last.span));
        Ok(Alternative { statements, span })
    }
}
