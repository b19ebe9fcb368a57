//! One whole run, as the frames of a timeline.

use std::cell::Cell;

use elmsley_core::budget::Budget;
use elmsley_core::random::Random;
use elmsley_core::source::Diagnostic;
use elmsley_core::text::grouped;
use elmsley_lang::play::{Answer, Beat, BeatKind, Ending, Player, Question, Replay, Trouble, play};
use elmsley_lang::program::{Probe, Value};
use elmsley_teach::explain::run::{self, Follower};
use elmsley_teach::view::{Eyes, Seating};
use serde::{Deserialize, Serialize};

use super::scene::View;
use super::sight::Sight;
use super::survey::check_watching;
use super::wording::sentence;
use crate::service::{Error, Integer, Request, WrittenTrick};

const MOST_FRAMES: usize = 2000;
/// Cards and piles, counted again in each frame.
const MOST_SENT: usize = 200_000;
/// Cards, or piles, on the table at once.
const MOST_ON_TABLE: usize = 1000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PlayTimeline {
    trick: WrittenTrick,
    /// The text of a replay file, which then takes the place of the seed.
    #[cfg_attr(test, ts(optional = nullable))]
    replay: Option<String>,
    /// Takes a seed, from the trick's on, whose run is short and typical.
    #[cfg_attr(test, ts(optional))]
    is_typical: Option<bool>,
    /// One more expression to watch, or an empty text. Without it the frames have no rings, watches or steps.
    #[cfg_attr(test, ts(optional))]
    watch: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Timeline {
    frames: Vec<Frame>,
    seed: Integer,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Frame {
    line: Option<usize>,
    /// A kind of beat, such as `move` or `say`. For the last frame, an outcome such as `works` or `fails`.
    #[cfg_attr(test, ts(type = "string"))]
    kind: FrameKind,
    text: String,
    view: View,
    /// The key of this moment in a survey.
    step: Option<String>,
    sight: Sight,
}

#[derive(Serialize)]
#[serde(untagged)]
enum FrameKind {
    Beat(BeatKind),
    Outcome(&'static str),
}

/// Refuses more than the page can draw, and otherwise gives the number of cards and piles.
pub(super) fn require_room(pile_sizes: impl Iterator<Item = usize>) -> Result<usize, Error> {
    let (piles, cards) = pile_sizes.fold((0, 0), |(piles, cards), size| (piles + 1, cards + size));
    if piles.max(cards) > MOST_ON_TABLE {
        let most = grouped(MOST_ON_TABLE);
        return Err(Error::input(format!("the table has room for {most} cards and {most} piles, and no more")));
    }
    Ok(piles + cards)
}

impl Request for PlayTimeline {
    type Reply = Timeline;

    fn answer(self, budget: &Budget) -> Result<Timeline, Error> {
        let opened = self.trick.open()?;
        let trick = opened.check()?;
        let replay = self.replay.map(|text| Replay::parse(&text)).transpose().map_err(Error::input)?;
        let mut seed = opened.seed()?;
        if self.is_typical == Some(true) {
            seed = run::typical_seed(&trick.program, seed, budget)?;
        }
        let (program, follower) = match self.watch.as_deref().map(str::trim) {
            None => (trick.program.clone(), None),
            Some(watch) => {
                let program = run::with_pauses(&check_watching(&opened.source, &trick.settings, watch)?);
                let given = Vec::from_iter((!watch.is_empty()).then(|| watch.to_string()));
                (program.clone(), Some(Follower::new(&program, &given, budget)))
            }
        };

        let seating = Seating::of(&trick.program);
        let mut film = Film { seating, follower, frames: Vec::new(), sent: 0, skipped: 0, is_open: false };
        let (mut random, mut replayed, latest) =
            (Random::new(seed), replay.as_ref().map(Replay::answering), Cell::new(None));
        let answer = |player: &Player, question: Question| {
            let answer =
                replayed.as_mut().map_or_else(|| Ok(question.at_random(&mut random)), |next| next(player, question));
            answer.inspect(|answer| {
                latest.set(Some(Decision { answer: answer.clone(), words: in_words(answer, player) }))
            })
        };
        let ended = play(&program, budget, answer, |player, beat| film.record(player, &beat, latest.take(), budget));
        let (kind, line, text, view) = match ended.map_err(|trouble| trick.error(trouble)) {
            Ok(run) => {
                require_room(run.tabletop.piles.iter().map(|pile| pile.cards.len()))?;
                let verdict =
                    run.verdict(&trick.program).map(|(opening, rest)| (run.outcome(), opening.to_owned() + &rest));
                let (kind, text) = verdict.unwrap_or(("end", "The end.".into()));
                let line = (run.ending != Ending::Works).then_some(run.line);
                (kind, line, text, film.seating.view(&run.tabletop, Eyes::All).into())
            }
            Err(Error::Stopped(stop)) => {
                let view = film.frames.last().ok_or_else(|| stop.clone())?.view.clone();
                ("end", None, format!("This run had not ended when {stop}."), view)
            }
            Err(error) => return Err(error),
        };
        let gap = (film.skipped > 0).then(|| format!("({} later steps are not shown.) ", grouped(film.skipped)));
        let text = gap.unwrap_or_default() + &text;
        let sight = film.frames.last().filter(|_| film.skipped == 0).map(|last| last.sight.clone()).unwrap_or_default();
        film.frames.push(Frame { line, kind: FrameKind::Outcome(kind), text, view, step: None, sight });
        Ok(Timeline { frames: film.frames, seed: Integer::of(seed) })
    }
}

struct Decision {
    answer: Answer,
    words: Option<String>,
}

/// A choice that is about to be made, without the text of its `choose`, which the listing shows.
fn in_words(answer: &Answer, player: &Player) -> Option<String> {
    let &Answer::Choose(index) = answer else { return None };
    Some(match player.option(index)? {
        Value::Bool(is_yes) => format!("The spectator says {}.", if is_yes { "yes" } else { "no" }),
        option => format!("The spectator picks {}.", player.describe(&option)),
    })
}

struct Film {
    seating: Seating,
    follower: Option<Follower>,
    frames: Vec<Frame>,
    sent: usize,
    skipped: u64,
    /// The last frame belongs to a statement whose pause is still to come.
    is_open: bool,
}

impl Film {
    fn record(
        &mut self,
        player: &Player,
        beat: &Beat,
        decision: Option<Decision>,
        budget: &Budget,
    ) -> Result<(), Trouble> {
        budget.check()?;
        let (program, pause) = (player.program(), run::pause_of(player));
        if self.skipped > 0 || self.is_full() {
            self.skipped += u64::from(pause.is_none());
            return Ok(());
        }
        let size = require_room(player.machine().piles.iter().map(|pile| pile.len()));
        let size = size.map_err(|error| Diagnostic::unplaced(error.message()))?;
        let mut sight = Sight::default();
        if let Some(follower) = &mut self.follower {
            follower.hear(player, decision.as_ref().map(|decision| &decision.answer), budget)?;
            sight = follower.sight(player, budget)?.into();
        }
        let key =
            |pause: &Probe| run::key(pause.statement, run::passes(pause, player).into_iter().filter_map(|it| it.1));
        let is_watch_line = pause.is_some_and(|pause| run::is_watch_line(pause, &program.tree));
        let step = pause.filter(|_| !is_watch_line).map(key);
        if pause.is_some() && (self.is_open || is_watch_line) {
            if let Some(last) = self.frames.last_mut() {
                (last.step, last.sight) = (step.or(last.step.take()), sight);
            }
            self.is_open = false;
            return Ok(());
        }
        self.sent += size + sight.bulk();
        let quoted = program.source.quote_head(program.spans[player.step()]);
        let kind = if step.is_some() { BeatKind::Move } else { beat.kind };
        let text = match kind {
            BeatKind::Start if quoted.is_empty() => "The deck, as it starts.".into(),
            BeatKind::Start | BeatKind::Move | BeatKind::Shuffle => format!("`{quoted}`"),
            BeatKind::Say => format!("“{}”", beat.text),
            _ => decision.and_then(|decision| decision.words).unwrap_or_else(|| sentence(&beat.text)),
        };
        // A step inside a user's move carries the place of the move's text, not that of the call.
        let is_a_move = matches!(kind, BeatKind::Move | BeatKind::Shuffle);
        self.is_open = step.is_none() && (is_a_move || run::is_before_its_pause(program, player.step()));
        let view = self.seating.view(&player.tabletop(), Eyes::All).into();
        let line = (!quoted.is_empty()).then_some(beat.line);
        self.frames.push(Frame { line, kind: FrameKind::Beat(kind), text, view, step, sight });
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.frames.len() >= MOST_FRAMES || self.sent >= MOST_SENT
    }
}
