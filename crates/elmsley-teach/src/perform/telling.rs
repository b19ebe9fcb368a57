//! A move in the words of someone who watches it. A sleight is told as what it looks like.

use elmsley_core::moves::{DealFrom, MoveKind};
use elmsley_core::source::Span;
use elmsley_core::text::{counted, listed};
use elmsley_lang::checked::{Move, StatementKind};
use elmsley_lang::compile::setting_value;
use elmsley_lang::play::Player;
use elmsley_lang::program::{Deal, Function, Op, PileId, Program, Reg, Selection, TABLE, Value};
use serde::Serialize;

/// How a move looks, for whoever animates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Manner {
    Plain,
    Deal,
    Shuffle,
    /// It should look as if the cards came fairly off the top.
    Sleight,
}

/// A word for each of whose letters a card is dealt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Spelling {
    pub word: String,
    /// The pile that the cards come off.
    pub pile: PileId,
}

/// The patter that the player has just said, with each plain list as it is spoken: "1, 4 and 9".
pub(super) fn patter(player: &Player) -> String {
    let Op::Say { parts } = &player.program().ops[player.step()] else { return String::new() };
    let spoken = |&part: &Reg| match player.shown(player.machine().get(part)).as_list() {
        Ok(items @ [first, ..]) if first.as_list().is_err() => listed(items),
        _ => player.words(&[part]),
    };
    parts.iter().map(spoken).collect()
}

/// For the move that the player has just made.
pub(super) fn told(player: &Player) -> (String, Manner) {
    let number = |register: Option<Reg>| player.machine().get(register?).as_int().ok();
    let plain = |words: &str| (words.to_owned(), Manner::Plain);
    match &player.program().ops[player.step()] {
        Op::Create { .. } => plain(""),
        Op::Shuffle { .. } => ("The cards are shuffled.".into(), Manner::Shuffle),
        Op::Riffle { .. } => ("The cards are riffled together.".into(), Manner::Shuffle),
        Op::Deal(deal) => {
            (dealt(deal, player), if deal.from == DealFrom::Top { Manner::Deal } else { Manner::Sleight })
        }
        Op::Swap(_) => plain("Some cards change places."),
        Op::Gather { .. } => plain("The cards are gathered up."),
        Op::Put { cards, .. } => plain(&format!("{} moved.", subject(cards))),
        Op::Turn { faces: false, .. } => plain("The order of some cards is reversed."),
        Op::Turn { cards, .. } => plain(&format!("{} turned over.", subject(cards))),
        Op::Rearrange { kind, operands, .. } => match (kind, number(operands[0])) {
            (MoveKind::Cut, _) => plain("The cards are cut."),
            (MoveKind::Duck, None | Some(1)) => plain("The top card goes to the bottom."),
            (MoveKind::Duck, _) => plain("Cards go from the top to the bottom, one by one."),
            (MoveKind::CountAndDrop, count) => plain(&format!("{} dealt, and the rest dropped on top.", cards(count))),
            (MoveKind::ElmsleyCount | MoveKind::JordanCount, _) => ("The cards are counted.".into(), Manner::Sleight),
            _ => plain("The cards are shuffled."),
        },
        _ => plain("The cards are rearranged."),
    }
}

fn cards(count: Option<i64>) -> String {
    match count {
        None => "The cards are".into(),
        Some(0) => "No card is".into(),
        Some(1) => "A card is".into(),
        Some(count) => format!("{} are", counted(count, "card")),
    }
}

fn subject(selection: &Selection) -> &'static str {
    match selection {
        Selection::Pile(_) => "A pile is",
        Selection::Block(..) => "Some cards are",
        _ => "A card is",
    }
}

fn dealt(deal: &Deal, player: &Player) -> String {
    let machine = player.machine();
    let side = deal.face_up.map_or("", |is_up| if is_up { " face up" } else { " face down" });
    let place = match deal.targets.iter().map(|&target| machine.get(target)).collect::<Vec<_>>()[..] {
        [&Value::Pile(TABLE)] => " onto the table".into(),
        [Value::Pile(_)] => String::new(),
        ref targets => {
            let piles: usize = targets.iter().map(|target| target.as_list().map_or(1, <[Value]>::len)).sum();
            format!(" into {}", counted(piles, "pile"))
        }
    };
    format!("{} dealt{side}{place}.", cards(deal.count.and_then(|count| machine.get(count).as_int().ok())))
}

/// The word by which the latest move has dealt, if it went by one.
pub(super) fn spelling(player: &Player) -> Option<Spelling> {
    let (program, machine, step) = (player.program(), player.machine(), player.step());
    let (count, pile) = match program.ops[step] {
        Op::Deal(ref deal) => (deal.count?, deal.source),
        Op::Rearrange { kind: MoveKind::CountAndDrop, pile, operands } => (operands[0]?, pile),
        _ => return None,
    };
    let spelt = match &program.ops[step - 1] {
        Op::Apply { function: Function::Letters, to, arguments } if *to == count => {
            player.shown(machine.get(arguments[0]))
        }
        _ => constant_word(program, program.spans[step])?,
    };
    let word = spelt.as_face().map_or_else(|_| spelt.to_string(), |face| face.name());
    let letters = word.chars().filter(|letter| letter.is_alphabetic()).count();
    let &Value::Pile(pile) = machine.get(pile) else { return None };
    (letters > 0 && *machine.get(count) == Value::Int(letters as i64)).then_some(Spelling { word, pile })
}

/// The letters of a constant were counted when the program was checked, so the word is found again from the text.
fn constant_word(program: &Program, statement: Span) -> Option<Value> {
    let text = program.source.slice(statement);
    (text.starts_with("spell") || text.contains("letters")).then_some(())?;
    let (mut count, mut constants) = (None, Vec::new());
    for outer in &program.tree.body {
        outer.walk(&mut |inner| match &inner.kind {
            StatementKind::Move(a_move) if inner.span == statement => {
                if let Move::Deal { count: Some(first), .. } | Move::Rearrange { operands: [Some(first), _], .. } =
                    &**a_move
                {
                    count = Some(first.span);
                }
            }
            StatementKind::Let(binding) => {
                let name = &*program.tree.variable(binding.variable).name;
                constants.extend(binding.value.as_constant().map(|value| (name, value)));
            }
            _ => {}
        });
    }
    let written = program.source.slice(count?);
    let written = written.strip_prefix("letters(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(written);
    let params = program.params.iter().map(|param| (param.name.as_str(), &param.value));
    let named = params.chain(constants).find(|&(name, _)| name == written).map(|(_, value)| value.clone());
    // What is not a constant comes back as its own text.
    named.or_else(|| Some(setting_value(written)).filter(|value| *value != Value::text(written)))
}
