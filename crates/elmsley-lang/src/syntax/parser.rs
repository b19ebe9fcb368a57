//! The parser's place in the tokens, and its errors.

use elmsley_core::limits;
use elmsley_core::source::{Diagnostic, Source, Span};
use rustc_hash::FxHashSet;

use super::lexer::{self, Kind, RESERVED, Token};
use super::tree::Name;

pub(super) type Parsed<T> = Result<T, Diagnostic>;

pub(super) struct Parser<'s> {
    pub source: &'s Source,
    tokens: Vec<Token<'s>>,
    next: usize,
    pub depth: usize,
    /// Inside the list of a `choose`, and outside any bracket.
    pub is_choosing: bool,
    /// The same, for a `??`.
    pub is_in_hole: bool,
    /// A user's move hides a built-in one, whose grammar is its own.
    pub user_moves: FxHashSet<String>,
    /// The move whose body is being read.
    pub defining: Option<String>,
    pub assigned: FxHashSet<String>,
    pub holes: Vec<Span>,
}

impl<'s> Parser<'s> {
    pub fn new(source: &'s Source, within: Span) -> Parsed<Self> {
        let tokens = lexer::tokens(source, within)?;
        let (is_choosing, is_in_hole, user_moves, defining, assigned, holes) = Default::default();
        Ok(Parser { source, tokens, next: 0, depth: 0, is_choosing, is_in_hole, user_moves, defining, assigned, holes })
    }

    pub fn peek(&self) -> Token<'s> {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> Token<'s> {
        self.tokens[(self.next + distance).min(self.tokens.len() - 1)]
    }

    pub fn take(&mut self) -> Token<'s> {
        let token = self.peek();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        token
    }

    /// From `start` to the last token taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.next.saturating_sub(1)].span)
    }

    pub fn sees(&self, text: &str) -> bool {
        self.peek().text == text
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(text);
        if found {
            self.take();
        }
        found
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    /// Takes the bracket that closes the one at `opener`.
    pub fn close(&mut self, opener: Span, closer: &str) -> Parsed<()> {
        let last = self.since(opener).range().end;
        let on_later_line = self.source.line(self.peek().span) > self.source.line(Span::new(last..last));
        if self.sees(closer) || !(self.peek().kind == Kind::End || on_later_line) {
            return self.expect(closer);
        }
        let message = format!("this `{}` is never closed", self.source.slice(opener));
        Err(Diagnostic::at(opener, message).hint(format!("a `{closer}` is missing, or a `,` between two items")))
    }

    pub fn at_statement_end(&self) -> bool {
        matches!(self.peek().kind, Kind::LineEnd | Kind::End) || [";", "}", "|"].contains(&self.peek().text)
    }

    pub fn name(&mut self) -> Parsed<Name> {
        let token = self.peek();
        match token.kind {
            Kind::Name => Ok(Name { text: self.take().text.into(), span: token.span }),
            Kind::Fixed if RESERVED.contains(&token.text) => {
                let message = format!("`{}` is a reserved word, so it cannot be a name", token.text);
                Err(Diagnostic::at(token.span, message).hint(format!("try another, such as `my_{}`", token.text)))
            }
            Kind::Card(_) => Err(self.expected("a name").hint("names are lower case; upper case is for cards")),
            _ => Err(self.expected("a name")),
        }
    }

    /// One or more of `item`, with commas between.
    pub fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") && !self.sees(")") && !self.sees("]") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Goes one level deeper in the tree. The caller restores `depth`.
    pub fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message = format!("this is nested more deeply than the limit of {}", limits::NESTING);
            return Err(Diagnostic::at(self.peek().span, message).hint("name some of its parts with `let`"));
        }
        Ok(())
    }

    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let token = self.peek();
        let found = match token.kind {
            Kind::LineEnd => "the end of the line".into(),
            Kind::End => "nothing more".into(),
            _ => format!("`{}`", self.source.quote(token.span)),
        };
        let after_last = self.since(token.span).range().end;
        let span = if token.kind == Kind::LineEnd { Span::new(after_last..after_last) } else { token.span };
        let hint = match token.text {
            "=" => Some("compare with `==`; a single `=` gives a name its value"),
            "|" => Some("write `or`; a `|` only parts the alternatives of `?? { … }`"),
            "else" => Some("an `else` follows the `}` of an `if`, as in `} else {`"),
            "." if matches!(self.ahead(1).kind, Kind::Number(_)) => Some("numbers are whole, and a range has two dots"),
            _ => None,
        };
        Diagnostic::at(span, format!("expected {wanted}, but found {found}")).maybe_hint(hint.map(Into::into))
    }
}
