//! The grammar of each move.

use elmsley_core::moves::{DealFrom, Faro, MoveKind};
use elmsley_core::source::Diagnostic;
use elmsley_core::text::closest;

use super::lexer::{RESERVED, STATEMENT_WORDS};
use super::parser::{Parsed, Parser};
use super::tree::{Amount, BlockMove, Expr, Landing, Move, Name, StatementKind};
use crate::reference;

impl Parser<'_> {
    pub fn move_statement(&mut self) -> Parsed<StatementKind> {
        let name = self.name()?;
        if self.user_moves.contains(&name.text) {
            if !self.sees("(") && !self.at_statement_end() {
                let hint = format!("your own move takes its values in brackets, as in `{}(3)`", name.text);
                return Err(self.expected("`(`").hint(hint));
            }
            let arguments = if self.sees("(") { self.arguments()? } else { Vec::new() };
            return Ok(StatementKind::CallMove(name, arguments));
        }
        let parsed = match name.text.as_str() {
            "inverse" => return Ok(StatementKind::Inverse(self.block()?)),
            "watch" => self.expression().and_then(|value| Ok(StatementKind::Watch(value, self.label("watch")?))),
            "predict" => self.text().map(StatementKind::Predict),
            "show" => self.expression().map(StatementKind::Show),
            "glimpse" => self.expression().map(StatementKind::Glimpse),
            _ => self.built_in_move(&name).map(|parsed| StatementKind::Move(Box::new(parsed))),
        };
        let parsed = parsed.and_then(|parsed| {
            if self.at_statement_end() { Ok(parsed) } else { Err(self.expected("the end of the move")) }
        });
        let form = reference::move_named(&name.text).map(|entry| format!("the move is written `{}`", entry.form));
        parsed.map_err(|error| if error.hint.is_some() { error } else { error.maybe_hint(form) })
    }

    fn built_in_move(&mut self, name: &Name) -> Parsed<Move> {
        let rearrange = |kind, operand: Option<Expr>| Move::Rearrange(kind, [operand, None]);
        Ok(match name.text.as_str() {
            "deal" => self.counted_deal(DealFrom::Top)?,
            "second" | "bottom" => {
                self.expect("deal")?;
                self.counted_deal(if name.text == "second" { DealFrom::Second } else { DealFrom::Bottom })?
            }
            "spell" => {
                let word = self.expression()?;
                self.deal(Amount::LettersOf(word), DealFrom::Top)?
            }
            "put" => self.put()?,
            "swap" => {
                let first = self.expression()?;
                self.expect(",")?;
                Move::Swap(first, self.expression()?)
            }
            "gather" => {
                let sources = self.separated(Self::expression)?;
                Move::Gather { sources, target: self.after("to")? }
            }
            "turn" => Move::OnBlock(BlockMove::Turn, self.optional_expression()?),
            "flip" => Move::OnBlock(BlockMove::Flip, self.optional_expression()?),
            "reverse" => Move::OnBlock(BlockMove::Reverse, self.optional_expression()?),
            "shuffle" => Move::OnBlock(BlockMove::Shuffle, self.optional_expression()?),
            "riffle" => Move::Riffle(self.optional_expression()?),
            "cut" => rearrange(MoveKind::Cut, self.optional_expression()?),
            "duck" => rearrange(MoveKind::Duck, self.optional_expression()?),
            "faro" | "antifaro" => self.faro(name.text == "antifaro")?,
            "monge" => rearrange(MoveKind::Monge { under_first: self.eat("under") }, None),
            "milk" => rearrange(MoveKind::Milk, None),
            "pattern" => rearrange(MoveKind::Pattern, Some(self.expression()?)),
            "increment" => rearrange(MoveKind::Increment, Some(self.expression()?)),
            "run" => rearrange(MoveKind::Run, Some(self.expression()?)),
            "count" => {
                self.expect("and")?;
                self.expect("drop")?;
                rearrange(MoveKind::CountAndDrop, Some(self.expression()?))
            }
            "elmsley" | "jordan" => {
                self.expect("count")?;
                rearrange(if name.text == "jordan" { MoveKind::JordanCount } else { MoveKind::ElmsleyCount }, None)
            }
            _ => return Err(self.unknown_move(name)),
        })
    }

    fn unknown_move(&self, name: &Name) -> Diagnostic {
        let mut own: Vec<&str> = self.user_moves.iter().map(String::as_str).collect();
        own.sort_unstable();
        let built_in = reference::MOVES.iter().map(|entry| entry.name);
        let hint = if self.defining.as_ref() == Some(&name.text) {
            "a move cannot call itself; use `repeat` or `while`".into()
        } else if self.sees("==") {
            format!("give it a value with one `=`, or check it with `claim {} == …`", name.text)
        } else if ["+", "-", "*"].contains(&self.peek().text) && self.ahead(1).text == "=" {
            format!("write `{0} = {0} {1} …`", name.text, self.peek().text)
        } else if let Some(meant) =
            closest(&name.text, built_in.chain(own).chain(RESERVED[..STATEMENT_WORDS].iter().copied()))
        {
            format!("did you mean `{meant}`?")
        } else {
            format!("a move of your own is defined above its first use, with `move {} {{ … }}`", name.text)
        };
        Diagnostic::at(name.span, format!("there is no move called `{}`", name.text)).hint(hint)
    }

    fn after(&mut self, keyword: &str) -> Parsed<Option<Expr>> {
        if self.eat(keyword) { self.expression().map(Some) } else { Ok(None) }
    }

    fn counted_deal(&mut self, from: DealFrom) -> Parsed<Move> {
        let amount =
            if self.eat("all") { Amount::All } else { self.optional_expression()?.map_or(Amount::One, Amount::Count) };
        self.deal(amount, from)
    }

    fn deal(&mut self, amount: Amount, from: DealFrom) -> Parsed<Move> {
        let mut face_up = self.facing()?;
        let source = self.after("from")?;
        let targets = if self.eat("to") { self.separated(Self::expression)? } else { Vec::new() };
        // People say "deal to the table face up" as often as "deal face up to the table".
        if face_up.is_none() {
            face_up = self.facing()?;
        }
        Ok(Move::Deal { amount, from, face_up, source, targets })
    }

    fn facing(&mut self) -> Parsed<Option<bool>> {
        if self.eat("face") { self.either("up", "down").map(Some) } else { Ok(None) }
    }

    /// Takes one of two words, and tells whether it was the first.
    fn either(&mut self, first: &str, second: &str) -> Parsed<bool> {
        if !self.sees(first) && !self.sees(second) {
            return Err(self.expected(&format!("`{first}` or `{second}`")));
        }
        Ok(self.take().text == first)
    }

    fn put(&mut self) -> Parsed<Move> {
        let cards = self.expression()?;
        if !["on", "under", "into"].contains(&self.peek().text) {
            return Err(self.expected("`on`, `under` or `into`"));
        }
        let (word, target) = (self.take().text, self.expression()?);
        let landing = match word {
            "on" => Landing::Top,
            "under" => Landing::Bottom,
            _ => {
                self.expect("at")?;
                Landing::At(self.expression()?)
            }
        };
        Ok(Move::Put { cards, target, landing })
    }

    fn faro(&mut self, undo: bool) -> Parsed<Move> {
        let out = self.either("out", "in")?;
        let cut = self.optional_expression()?;
        let from_bottom = self.eat("from");
        if from_bottom {
            self.expect("bottom")?;
        }
        Ok(Move::Rearrange(MoveKind::Faro(Faro { out, undo, from_bottom }), [cut, self.after("at")?]))
    }
}
