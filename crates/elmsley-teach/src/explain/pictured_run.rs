//! One run, with the moments that its braid shows.

use std::sync::Arc;

use elmsley_core::budget::Budget;
use elmsley_core::text::counted;
use elmsley_lang::play::{Happening, Player, Tabletop, Trouble};
use elmsley_lang::program::{Act, CardId, Program, Subject, Value};

use super::run::Decider;
use super::run::scenes::thinned;

const MOST_MOMENTS: usize = 24;
const MOST_FOLLOWED: usize = 6;

pub(super) struct PicturedRun {
    /// The table after each move, or after each loop where there are many.
    pub moments: Vec<Moment>,
    /// The cards that the trick names.
    pub followed: Vec<(CardId, String)>,
}

pub(super) struct Moment {
    pub caption: String,
    pub tabletop: Tabletop,
}

/// A move of the run. Only its step is kept, since there may be millions.
struct Move {
    step: usize,
    /// It makes or shuffles cards.
    is_preparation: bool,
}

impl PicturedRun {
    /// `program` has probes. It gives `None` if there are more than `most_cards`.
    pub fn of(
        program: &Arc<Program>,
        decider: &Decider,
        most_cards: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Trouble> {
        let mut moves: Vec<Move> = Vec::new();
        let finished = perform(program, decider.clone(), budget, |player| {
            let act = program.act(player.step());
            moves.push(Move { step: player.step(), is_preparation: matches!(act, Act::NewCards | Act::Shuffle) });
            !matches!(act, Act::NewCards)
                || player.machine().piles.iter().map(|pile| pile.len()).sum::<usize>() <= most_cards
        })?;
        let Some(last_player) = finished else { return Ok(None) };
        let start = moves.iter().take_while(|one| one.is_preparation).count().saturating_sub(1);
        let kept = condensed(program, &moves, start);
        let (mut moments, mut done) = (Vec::new(), 0);
        perform(program, decider.clone(), budget, |player| {
            if let Ok(at) = kept.binary_search(&done) {
                let since = at.checked_sub(1).map(|before| &moves[kept[before] + 1..=done]);
                moments.push(Moment { caption: caption(program, player.step(), since), tabletop: player.tabletop() });
            }
            done += 1;
            true
        })?;
        Ok(Some(PicturedRun { moments, followed: named_cards(&last_player) }))
    }

    pub fn moves_a_card(&self) -> bool {
        let places = |moment: &Moment| {
            Vec::from_iter(
                moment.tabletop.piles.iter().map(|pile| Vec::from_iter(pile.cards.iter().map(|card| card.id))),
            )
        };
        self.moments.windows(2).any(|pair| places(&pair[0]) != places(&pair[1]))
    }
}

/// Plays the run, telling of each move. It stops with `None` as soon as `hear` gives false.
fn perform(
    program: &Arc<Program>,
    mut decider: Decider,
    budget: &Budget,
    mut hear: impl FnMut(&Player) -> bool,
) -> Result<Option<Player>, Trouble> {
    let mut player = Player::narrating(program);
    loop {
        let has_moved = match player.next(budget)? {
            Happening::Ended(_) => return Ok(Some(player)),
            Happening::Question(question) => {
                let mixes = player.pile_to_mix().is_some();
                player.decide(&decider.answer(question)) && mixes
            }
            Happening::Created | Happening::Moved => player.glimpsed().is_none(),
            _ => false,
        };
        if has_moved && !hear(&player) {
            return Ok(None);
        }
    }
}

/// `moves` are those made since the last picture, if there was one.
fn caption(program: &Program, step: usize, moves: Option<&[Move]>) -> String {
    let text = program.source.quote(program.spans[step]);
    match moves {
        None if matches!(program.act(step), Act::Shuffle) => "After the shuffle".into(),
        None => "At the start".into(),
        Some([_]) => text,
        Some(moves) if moves.iter().all(|one| one.step == step) => format!("{text}, {}", counted(moves.len(), "time")),
        Some(moves) => format!("{}, ending with {text}", counted(moves.len(), "move")),
    }
}

/// The moves to draw. Those in the middle of a loop go, innermost loops first, until few enough are left.
fn condensed(program: &Program, moves: &[Move], start: usize) -> Vec<usize> {
    let loops = &program.landmarks.loops;
    let mut known = rustc_hash::FxHashMap::default();
    let mut shared_loops = |index: usize| match moves.get(index + 1).filter(|_| index > start) {
        None => 0,
        Some(next) => *known.entry((moves[index].step, next.step)).or_insert_with(|| {
            loops.iter().filter(|steps| steps.contains(&moves[index].step) && steps.contains(&next.step)).count()
        }),
    };
    let depths: Vec<usize> = (start..moves.len()).map(&mut shared_loops).collect();
    let down_to =
        |depth: usize| (start..moves.len()).filter(|index| depths[index - start] <= depth).collect::<Vec<_>>();
    let deepest = depths.iter().copied().max().unwrap_or(0);
    let fits = |depth: usize| down_to(depth).len() <= if depth > 1 { MOST_MOMENTS / 2 } else { MOST_MOMENTS };
    let depth = (0..=deepest).rev().find(|&depth| fits(depth)).unwrap_or(0);
    // One long loop is better sampled than left out.
    thinned(down_to(if down_to(depth).len() > 2 { depth } else { depth + 1 }), MOST_MOMENTS)
}

/// The cards that names outside any loop hold at the end of the run.
fn named_cards(player: &Player) -> Vec<(CardId, String)> {
    let (program, mut named) = (player.program(), Vec::<(CardId, String)>::new());
    let mut met = rustc_hash::FxHashSet::default();
    for probe in &program.probes {
        if let (Subject::PlaceOf(name), &Value::Card(card)) = (&probe.subject, player.machine().get(probe.value))
            && probe.loops.is_empty()
            && met.insert(name)
        {
            match named.iter_mut().find(|(other, _)| *other == card) {
                Some((_, names)) => *names = format!("{names}, {name}"),
                None => named.push((card, name.clone())),
            }
        }
    }
    named.truncate(MOST_FOLLOWED);
    named
}
