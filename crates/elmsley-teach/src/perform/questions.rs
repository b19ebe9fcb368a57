//! What to ask, in plain words, where the program has no patter for it.

use elmsley_core::moves::MoveKind;
use elmsley_lang::checked::{Expr, ExprKind, Type};
use elmsley_lang::play::Player;
use elmsley_lang::program::{AskSite, ChoiceSite, Function, Op, Value};

/// What kind of thing a value is, as in "Choose a card".
pub(super) fn noun_for(value: Option<&Value>) -> &'static str {
    match value {
        Some(Value::Card(_) | Value::Face(_)) => "card",
        Some(Value::Int(_)) => "number",
        Some(Value::Pile(_)) => "pile",
        Some(Value::Suit(_)) => "suit",
        Some(Value::Colour(_)) => "colour",
        _ => "option",
    }
}

/// For the waiting `choose`.
pub(super) fn of_choice(player: &Player, site: &ChoiceSite) -> String {
    let result = Some(site.result);
    match (&player.program().ops[site.step + 1], player.option(0)) {
        (Op::Rearrange { kind: MoveKind::Cut, operands, .. }, _) if operands[0] == result => {
            "How many cards shall be cut?".into()
        }
        (Op::Deal(deal), _) if deal.count == result => "How many cards shall be dealt?".into(),
        (_, Some(Value::Bool(_))) => "Yes or no?".into(),
        (_, first) => match site.position_in.map(|whole| player.machine().get(whole)) {
            Some(Value::Pile(_)) => "Which card do you choose?".into(),
            Some(Value::List(items)) if matches!(items.first(), Some(Value::Pile(_))) => {
                "Which pile do you choose?".into()
            }
            _ => format!("Which {} do you choose?", noun_for(first.as_ref())),
        },
    }
}

/// A question that has no plain wording is quoted, since it could not be answered otherwise.
pub(super) fn of_ask(player: &Player, site: &AskSite, piles: &[String]) -> String {
    let program = player.program();
    let mut copies = Vec::new();
    for outer in &program.tree.body {
        outer.walk(&mut |statement| {
            statement.for_each_operand(&mut |operand| {
                operand.walk(&mut |expression| match &expression.kind {
                    ExprKind::Ask(question, written) if *written == site.question => copies.push(&**question),
                    _ => {}
                });
            });
        });
    }
    // A move is written out at each call, with constants of its own.
    let earlier = program.landmarks.asks.iter().take_while(|ask| ask.steps != site.steps);
    let copy = copies.get(earlier.filter(|ask| ask.question == site.question).count());
    let worded = copy.and_then(|question| Wording { player, piles }.question(question));
    worded.unwrap_or_else(|| format!("What is `{}`?", program.source.quote(site.question)))
}

struct Wording<'w> {
    player: &'w Player,
    piles: &'w [String],
}

impl Wording<'_> {
    fn question(&self, asked: &Expr) -> Option<String> {
        let ExprKind::Apply(function, arguments) = &asked.kind else {
            return Some(match &asked.kind {
                ExprKind::IsUp(card) => format!("Is {} face up?", self.phrase(card)?),
                _ => format!("What is {}?", self.phrase(asked)?),
            });
        };
        let relation = match (function, &arguments[..]) {
            (Function::Position, [card, Expr { kind: ExprKind::Read(row), .. }]) if row.ty != Type::Pile => {
                return Some(format!("Which pile is {} in?", self.phrase(card)?));
            }
            (Function::Equal, _) => "",
            (Function::NotEqual, _) => "other than ",
            (Function::Less, _) => "less than ",
            (Function::AtMost, _) => "at most ",
            (Function::Greater, _) => "more than ",
            (Function::AtLeast, _) => "at least ",
            (Function::Contains, _) => "in ",
            _ => return Some(format!("What is {}?", self.phrase(asked)?)),
        };
        let [left, right] = &arguments[..] else { return None };
        if let (Function::Equal, ExprKind::Apply(Function::Remainder, sides)) = (function, &left.kind)
            && let (Some(Value::Int(2)), Some(&Value::Int(left @ 0..=1))) =
                (sides[1].as_constant(), right.as_constant())
        {
            return Some(format!("Is {} {}?", self.phrase(&sides[0])?, if left == 1 { "odd" } else { "even" }));
        }
        Some(format!("Is {} {relation}{}?", self.phrase(left)?, self.phrase(right)?))
    }

    fn phrase(&self, expression: &Expr) -> Option<String> {
        let program = self.player.program();
        Some(match &expression.kind {
            ExprKind::Constant(value) => self.value(value),
            ExprKind::Variable(id) if program.tree.variable(*id).is_secret => {
                let names = program.landmarks.names.iter();
                let is_alone = names.filter(|(name, _)| program.tree.variable(*name).is_secret).count() == 1;
                match expression.ty {
                    Type::Card if is_alone => "your card".into(),
                    Type::Int if is_alone => "your number".into(),
                    _ => format!("your {}", program.tree.variable(*id).name.replace('_', " ")),
                }
            }
            ExprKind::Variable(id) => {
                let (_, register) = program.landmarks.names.iter().find(|(name, _)| name == id)?;
                Some(self.player.machine().get(*register)).filter(|value| !value.has_cards()).map(|v| self.value(v))?
            }
            ExprKind::Read(pile) => self.phrase(pile)?,
            ExprKind::PileSize(pile) => format!("the number of cards in {}", self.phrase(pile)?),
            ExprKind::CardAt(parts) if !parts.1.from_bottom => {
                format!("card {} of {}", self.term(&parts.1.number)?, self.phrase(&parts.0)?)
            }
            ExprKind::Apply(function, arguments) => self.application(*function, arguments)?,
            _ => return None,
        })
    }

    fn application(&self, function: Function, arguments: &[Expr]) -> Option<String> {
        let terms: Vec<String> = arguments.iter().map(|argument| self.term(argument)).collect::<Option<_>>()?;
        Some(match (function, &terms[..]) {
            (Function::ValueOf | Function::RankOf, [card]) => format!("the value of {card}"),
            (Function::SuitOf, [card]) => format!("the suit of {card}"),
            (Function::ColourOf, [card]) => format!("the colour of {card}"),
            (Function::Position, [card, pile]) => format!("the position of {card} in {pile}"),
            (Function::Add, [left, right]) => format!("{left} plus {right}"),
            (Function::Subtract, [left, right]) => format!("{left} minus {right}"),
            (Function::Multiply, [left, right]) => format!("{left} times {right}"),
            (Function::Divide, [left, right]) => format!("{left} divided by {right}, rounded down"),
            (Function::Remainder, [left, right]) => format!("the remainder of {left} divided by {right}"),
            _ => return None,
        })
    }

    /// A phrase that is part of a sum.
    fn term(&self, expression: &Expr) -> Option<String> {
        let is_compound = matches!(&expression.kind, ExprKind::Apply(_, arguments) if arguments.len() > 1);
        self.phrase(expression).map(|phrase| if is_compound { format!("({phrase})") } else { phrase })
    }

    fn value(&self, value: &Value) -> String {
        match *value {
            Value::Pile(pile) => format!("the {}", self.piles[pile as usize]),
            _ => value.to_string(),
        }
    }
}
