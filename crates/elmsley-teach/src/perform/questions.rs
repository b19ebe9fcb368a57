//! What to ask, in plain words, where the program has no patter for it.

use elmsley_core::moves::MoveKind;
use elmsley_lang::checked::ExprKind;
use elmsley_lang::play::Player;
use elmsley_lang::program::{AskSite, ChoiceSite, Op, Value};

use super::english::English;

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
    let worded = copy.and_then(|question| English::new(player, piles).question(question));
    worded.unwrap_or_else(|| format!("What is `{}`?", program.source.quote(site.question)))
}
