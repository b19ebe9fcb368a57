//! An expression as it would be said to a spectator. `None` is one that has no plain wording.

use elmsley_core::text::listed;
use elmsley_lang::checked::{Clause, Comprehension, Expr, ExprKind, Position, Sequence, Type, VariableId};
use elmsley_lang::play::Player;
use elmsley_lang::program::{Fold, Function, Value};

#[derive(Clone, Copy)]
pub(super) struct English<'w> {
    player: &'w Player,
    /// What each pile is called, by its number.
    piles: &'w [String],
    /// The name that goes through a list, and the noun for its items.
    each: Option<(VariableId, &'static str)>,
}

impl<'w> English<'w> {
    pub fn new(player: &'w Player, piles: &'w [String]) -> Self {
        English { player, piles, each: None }
    }

    pub fn question(&self, asked: &Expr) -> Option<String> {
        if let ExprKind::Apply(Function::Position, arguments) = &asked.kind
            && let [card, Expr { kind: ExprKind::Read(row), .. }] = &arguments[..]
            && row.ty != Type::Pile
        {
            return Some(format!("Which pile is {} in?", self.phrase(card)?));
        }
        let simple = self.predication(asked).map(|(subject, predicate)| format!("Is {subject} {predicate}?"));
        simple
            .or_else(|| Some(format!("Is it true that {}?", self.clause(asked)?)))
            .or_else(|| Some(format!("What is {}?", self.phrase(asked)?)))
    }

    /// What stands before and after "is".
    fn predication(&self, test: &Expr) -> Option<(String, String)> {
        let (function, arguments) = match &test.kind {
            ExprKind::IsUp(card) => return Some((self.phrase(card)?, "face up".into())),
            ExprKind::Apply(function, arguments) => (function, &arguments[..]),
            _ => return None,
        };
        let (left, right) = match (function, arguments) {
            (Function::Not, [test]) => return self.predication(test).map(|(it, is)| (it, format!("not {is}"))),
            (Function::Between, [number, least, most]) => {
                return Some((self.phrase(number)?, format!("from {} to {}", self.term(least)?, self.term(most)?)));
            }
            (_, [left, right]) => (left, right),
            _ => return None,
        };
        let relation = match (function, &left.kind, right.as_constant()) {
            (Function::Equal, ExprKind::Apply(Function::Remainder, sides), Some(&Value::Int(rest @ 0..=1)))
                if sides[1].as_constant() == Some(&Value::Int(2)) =>
            {
                return Some((self.phrase(&sides[0])?, if rest == 1 { "odd" } else { "even" }.into()));
            }
            (Function::Equal, ..) => "",
            (Function::NotEqual, ..) => "other than ",
            (Function::Less, ..) => "less than ",
            (Function::AtMost, ..) => "at most ",
            (Function::Greater, ..) => "more than ",
            (Function::AtLeast, ..) => "at least ",
            (Function::Contains, ..) if matches!(right.kind, ExprKind::Read(_) | ExprKind::Variable(_)) => "in ",
            (Function::Contains, ..) => "among ",
            _ => return None,
        };
        Some((self.phrase(left)?, format!("{relation}{}", self.phrase(right)?)))
    }

    /// Something that is true or false.
    fn clause(&self, test: &Expr) -> Option<String> {
        let joined = |parts: &[Expr; 2], word: &str| {
            let part = |part: &Expr| {
                let is_mixed = matches!(part.kind, ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Fold(..))
                    && std::mem::discriminant(&part.kind) != std::mem::discriminant(&test.kind);
                self.clause(part).map(|clause| bracketed(clause, is_mixed))
            };
            Some(format!("{} {word} {}", part(&parts[0])?, part(&parts[1])?))
        };
        match &test.kind {
            ExprKind::And(parts) => joined(parts, "and"),
            ExprKind::Or(parts) => joined(parts, "or"),
            ExprKind::Fold(fold @ (Fold::Any | Fold::All), all) => {
                let (inner, items) = self.going_through(all)?;
                let share = if *fold == Fold::Any { "some" } else { "every" };
                Some(format!("for {share} {items}, {}", inner.clause(&all.item)?))
            }
            _ => self.predication(test).map(|(subject, predicate)| format!("{subject} is {predicate}")),
        }
    }

    /// A clause that is part of a longer phrase.
    fn condition(&self, test: &Expr) -> Option<String> {
        self.clause(test).map(|clause| bracketed(clause, matches!(test.kind, ExprKind::And(_) | ExprKind::Or(_))))
    }

    /// The wording within a comprehension, and what it goes through, such as "card in your hand".
    fn going_through(&self, all: &Comprehension) -> Option<(Self, String)> {
        let ([Clause { variable, over, filter }], None) = (&all.clauses[..], self.each) else { return None };
        let (noun, among) = match over {
            Sequence::Numbers { first, last, .. } => {
                ("number", format!("from {} to {}", self.term(first)?, self.term(last)?))
            }
            Sequence::Items(items) => {
                let is_card = matches!(items.ty.innermost(), Type::Card | Type::Pile);
                (if is_card { "card" } else { "item" }, format!("in {}", self.phrase(items)?))
            }
        };
        let inner = English { each: Some((*variable, noun)), ..*self };
        let only =
            filter.as_ref().map_or(Some(String::new()), |test| Some(format!(" where {}", inner.condition(test)?)))?;
        Some((inner, format!("{noun} {among}{only}")))
    }

    fn phrase(&self, expression: &Expr) -> Option<String> {
        Some(match &expression.kind {
            ExprKind::Constant(value) => self.value(value),
            ExprKind::Variable(id) => self.name(*id, &expression.ty)?,
            ExprKind::Read(pile) => self.phrase(pile)?,
            ExprKind::PileSize(pile) => format!("the number of cards in {}", self.phrase(pile)?),
            ExprKind::CardAt(parts) => format!("card {} of {}", self.place(&parts.1)?, self.phrase(&parts.0)?),
            ExprKind::CardsAt(parts) => {
                format!("cards {} to {} of {}", self.place(&parts.1)?, self.place(&parts.2)?, self.phrase(&parts.0)?)
            }
            ExprKind::Collect(all) => {
                let (inner, items) = self.going_through(all)?;
                let item = inner.clause(&all.item).map(|clause| format!("whether {clause}"));
                format!("{}, for each {items}", item.or_else(|| inner.phrase(&all.item))?)
            }
            ExprKind::Fold(Fold::Sum, all) => {
                let (inner, items) = self.going_through(all)?;
                format!("the total of {}, over each {items}", inner.term(&all.item)?)
            }
            ExprKind::Fold(Fold::Count, all) => {
                let (inner, items) = self.going_through(all)?;
                let joint = if all.clauses[0].filter.is_some() { "and" } else { "where" };
                format!("the number of {} {joint} {}", items.replacen(' ', "s ", 1), inner.condition(&all.item)?)
            }
            ExprKind::Apply(function, arguments) => self.application(*function, arguments)?,
            _ => return None,
        })
    }

    fn name(&self, id: VariableId, ty: &Type) -> Option<String> {
        let program = self.player.program();
        if let Some((_, noun)) = self.each.filter(|(each, _)| *each == id) {
            return Some(format!("that {noun}"));
        }
        if !program.tree.variable(id).is_secret {
            let (_, register) = program.landmarks.names.iter().find(|(name, _)| *name == id)?;
            return Some(self.player.machine().get(*register))
                .filter(|value| !value.has_cards())
                .map(|v| self.value(v));
        }
        let names = program.landmarks.names.iter();
        let is_alone = names.filter(|(name, _)| program.tree.variable(*name).is_secret).count() == 1;
        Some(match ty {
            Type::Card if is_alone => "your card".into(),
            Type::Int if is_alone => "your number".into(),
            _ => format!("your {}", program.tree.variable(id).name.replace('_', " ")),
        })
    }

    fn place(&self, Position { number, from_bottom }: &Position) -> Option<String> {
        let depth = match &number.kind {
            _ if !from_bottom => return self.term(number),
            ExprKind::Constant(Value::Int(number)) => number.unsigned_abs().to_string(),
            ExprKind::Apply(Function::Negate, depth) => self.term(&depth[0])?,
            _ => return None,
        };
        Some(format!("{depth} from the bottom"))
    }

    fn application(&self, function: Function, arguments: &[Expr]) -> Option<String> {
        let terms: Vec<String> = arguments.iter().map(|argument| self.term(argument)).collect::<Option<_>>()?;
        Some(match (function, &terms[..]) {
            (Function::ValueOf | Function::RankOf, [card]) => format!("the value of {card}"),
            (Function::SuitOf, [card]) => format!("the suit of {card}"),
            (Function::ColourOf, [card]) => format!("the colour of {card}"),
            (Function::NameOf, [card]) => format!("the name of {card}"),
            (Function::Letters, [word]) => format!("the number of letters in {word}"),
            (Function::Position, [card, pile]) => format!("the position of {card} in {pile}"),
            (Function::Add, [left, right]) => format!("{left} plus {right}"),
            (Function::Subtract, [left, right]) => format!("{left} minus {right}"),
            (Function::Multiply, [left, right]) => format!("{left} times {right}"),
            (Function::Divide, [left, right]) => format!("{left} divided by {right}, rounded down"),
            (Function::Remainder, [left, right]) => format!("the remainder of {left} divided by {right}"),
            (Function::ListOf, [_, ..]) => listed(terms),
            _ => return None,
        })
    }

    /// A phrase that is part of a sum.
    fn term(&self, expression: &Expr) -> Option<String> {
        let is_compound = match &expression.kind {
            ExprKind::Apply(_, arguments) => arguments.len() > 1,
            kind => matches!(kind, ExprKind::Collect(_) | ExprKind::Fold(..)),
        };
        self.phrase(expression).map(|phrase| bracketed(phrase, is_compound))
    }

    fn value(&self, value: &Value) -> String {
        match value {
            &Value::Pile(pile) => format!("the {}", self.piles[pile as usize]),
            Value::List(items) if !items.is_empty() => listed(items.iter().map(|item| self.value(item))),
            _ => value.to_string(),
        }
    }
}

fn bracketed(words: String, is_needed: bool) -> String {
    if is_needed { format!("({words})") } else { words }
}
