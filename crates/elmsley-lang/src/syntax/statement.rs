//! The grammar of statements and blocks.

use elmsley_core::source::Diagnostic;

use super::lexer::{self, Kind};
use super::parser::{Parsed, Parser};
use super::tree::{Block, Definition, Name, PileForm, Script, Statement, StatementKind, Text};

impl Parser<'_> {
    pub fn script(mut self) -> Parsed<Script> {
        let statements = self.one_sequence()?;
        if self.sees("}") {
            return Err(Diagnostic::at(self.peek().span, "this `}` closes nothing"));
        }
        Ok(Script { statements, assigned: self.assigned, holes: self.holes })
    }

    /// Statements with no alternative after them.
    fn one_sequence(&mut self) -> Parsed<Block> {
        let statements = self.statements()?;
        if self.sees("|") {
            return Err(lexer::stray_character(self.source, self.peek().span.range().start));
        }
        Ok(statements)
    }

    pub fn statements(&mut self) -> Parsed<Block> {
        let mut statements = Vec::new();
        loop {
            self.skip_separators();
            if self.at_statement_end() {
                return Ok(statements);
            }
            let start = self.peek().span;
            let kind = self.statement()?;
            statements.push(Statement { kind, span: self.since(start) });
            if !self.at_statement_end() {
                return Err(self.expected("the end of the statement"));
            }
        }
    }

    fn skip_separators(&mut self) {
        while self.peek().kind == Kind::LineEnd || self.sees(";") {
            self.take();
        }
    }

    pub fn block(&mut self) -> Parsed<Block> {
        self.braced(Self::one_sequence)
    }

    pub fn braced<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let opener = self.peek().span;
        self.expect("{")?;
        self.deepen()?;
        let parsed = inside(self)?;
        self.depth -= 1;
        if !self.eat("}") {
            return Err(Diagnostic::at(opener, "this `{` is never closed").hint("end the block with `}`"));
        }
        Ok(parsed)
    }

    fn statement(&mut self) -> Parsed<StatementKind> {
        if self.peek().kind == Kind::Name {
            return if self.is_assignment() { self.assignment() } else { self.move_statement() };
        }
        let (start, not_a_statement) = (self.peek().span, self.expected("a statement or a move"));
        Ok(match self.take().text {
            "trick" => StatementKind::Title(self.text()?),
            "param" => {
                let name = self.name()?;
                self.expect("=")?;
                StatementKind::Param(name, self.expression()?)
            }
            keyword @ ("pile" | "piles") => self.piles(keyword, false)?,
            "secret" if self.sees("pile") || self.sees("piles") => {
                let keyword = self.take().text;
                self.piles(keyword, true)?
            }
            "secret" => self.declaration(true)?,
            "let" if self.ahead(1).text == "(" => {
                let (name, parameters) = (self.name()?, self.parameters()?);
                self.expect("=")?;
                StatementKind::Function(Definition { name, parameters, body: self.expression()? })
            }
            "let" => self.declaration(false)?,
            "move" => {
                let name = self.name()?;
                self.defining = Some(name.text.clone());
                let definition = Definition { name, parameters: self.parameters()?, body: self.block()? };
                self.defining = None;
                self.user_moves.insert(definition.name.text.clone());
                StatementKind::DefineMove(definition)
            }
            "if" => self.branches()?,
            "while" => StatementKind::While(self.expression()?, self.block()?),
            "repeat" if self.ahead(1).text != "(" && self.eat("any") => StatementKind::RepeatAny(self.block()?),
            "repeat" => StatementKind::Repeat(self.expression()?, self.block()?),
            "for" => {
                let name = self.name()?;
                self.expect("in")?;
                StatementKind::For(name, self.expression()?, self.block()?)
            }
            "with" => StatementKind::With(self.expression()?, self.block()?),
            "spectator" => StatementKind::Spectator(self.block()?),
            "say" => StatementKind::Say(self.text()?),
            "assume" => StatementKind::Assume(self.expression()?),
            "claim" => StatementKind::Claim(self.expression()?, if self.eat("as") { Some(self.text()?) } else { None }),
            "report" => StatementKind::Report(self.expression()?, self.label("report")?),
            "??" => StatementKind::Hole(self.statement_hole(start)?),
            "choose" | "ask" => return Err(not_a_statement.hint("give the answer a name, as in `let k = choose 1..3`")),
            "/" => return Err(not_a_statement.hint("a comment starts with `#`")),
            _ => return Err(not_a_statement),
        })
    }

    /// The `as "…"` that a statement with this first word needs.
    pub fn label(&mut self, word: &str) -> Parsed<Text> {
        if self.at_statement_end() {
            return Err(self.expected("`as`").hint(format!("a {word} needs a label, as in `{word} n as \"aces\"`")));
        }
        self.expect("as")?;
        self.text()
    }

    /// Looks past `name[…][…]` for a `=`, since a move can be followed by a list too.
    fn is_assignment(&self) -> bool {
        let mut open = 0;
        for token in (1..).map(|distance| self.ahead(distance)) {
            match token.text {
                "[" => open += 1,
                "]" if open > 0 => open -= 1,
                _ if open == 0 || token.kind == Kind::End => return token.text == "=",
                _ => {}
            }
        }
        false
    }

    fn assignment(&mut self) -> Parsed<StatementKind> {
        let name = self.name()?;
        let mut path = Vec::new();
        while self.sees("[") {
            path.push(self.bracketed("]", Self::expression)?);
        }
        self.expect("=")?;
        self.assigned.insert(name.text.clone());
        Ok(StatementKind::Assign { name, path, value: self.expression()? })
    }

    fn declaration(&mut self, is_secret: bool) -> Parsed<StatementKind> {
        let name = self.name()?;
        self.expect("=")?;
        Ok(StatementKind::Let { name, value: self.expression()?, is_secret })
    }

    fn piles(&mut self, keyword: &str, is_secret: bool) -> Parsed<StatementKind> {
        let piles = self.separated(|parser| {
            let name = parser.name()?;
            let form = match (keyword, parser.sees("[")) {
                ("piles", true) => PileForm::Row(parser.bracketed("]", Self::expression)?),
                ("piles", false) => {
                    let hint = format!("write `piles {0}[3]` for a row, or `pile {0}` for one pile", name.text);
                    return Err(parser.expected("the number of piles").hint(hint));
                }
                (_, true) => return Err(parser.expected("`,` or `=`").hint("a row is declared with `piles`")),
                _ if parser.eat("=") => PileForm::Filled(parser.expression()?),
                _ => PileForm::Empty,
            };
            Ok((name, form))
        })?;
        Ok(StatementKind::Piles { piles, is_secret })
    }

    fn parameters(&mut self) -> Parsed<Vec<Name>> {
        if !self.sees("(") {
            return Ok(Vec::new());
        }
        self.bracketed(")", |parser| if parser.sees(")") { Ok(Vec::new()) } else { parser.separated(Self::name) })
    }

    fn branches(&mut self) -> Parsed<StatementKind> {
        let mut branches = Vec::new();
        loop {
            branches.push((self.expression()?, self.block()?));
            if !self.eat("else") {
                return Ok(StatementKind::If { branches, otherwise: Vec::new() });
            }
            if !self.eat("if") {
                return Ok(StatementKind::If { branches, otherwise: self.block()? });
            }
        }
    }
}
