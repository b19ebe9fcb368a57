//! One run for paper or a terminal: the moments that are worth a picture, and its watches at each step.

use std::collections::BTreeMap;
use std::sync::Arc;

use elmsley_core::budget::Budget;
use elmsley_core::source::Span;
use elmsley_lang::play::{Happening, Player, Trouble};
use elmsley_lang::program::{Act, Program};

use super::{Decider, Follower, Reading, Sight, is_watch_line, passes, pause_of};
use crate::view::{Eyes, Group, Seating, View};

const MOST_SCENES: usize = 10;
/// With fewer lines of patter than this, there are pictures of their earlier times, and then of moves.
const FEWEST_SCENES: usize = 7;
const MOST_HELD: usize = 64;
const LONGEST_IDLE_SPREAD: usize = 13;
pub const MOST_STEPS: usize = 2000;

#[derive(Clone)]
pub struct Scene {
    /// What is said at this moment.
    patter: Option<String>,
    /// The latest step that changed anything, with its line, unless that only made the cards.
    after: Option<(String, usize)>,
    pub view: View,
    pub sight: Sight,
}

impl Scene {
    /// Backticks mark code.
    pub fn caption(&self) -> String {
        let after = self.after.as_ref().map(|(step, line)| format!("After `{step}`, line {line}"));
        let opening = after.unwrap_or("At the start".into());
        self.patter
            .as_ref()
            .map_or(format!("{opening}."), |patter| format!("{opening}: “{}”", patter.replace('`', "'")))
    }

    /// Whether the group is the rest of the deck, which would crowd out the layout that the picture is for.
    pub fn is_idle(&self, group: &Group) -> bool {
        let (size, readings) = (group.cards().count(), &self.sight.readings);
        let is_marked =
            |card| self.sight.ringed().contains(&card) || readings.iter().any(|it| it.cards.contains(&card));
        group.name == "deck"
            && (LONGEST_IDLE_SPREAD + 1..self.view.cards().count()).contains(&size)
            && !group.cards().any(|card| card.is_up || is_marked(card.id))
    }
}

pub struct WatchedStep {
    pub statement: Span,
    pub passes: Vec<(Span, Option<u64>)>,
    pub readings: Vec<Reading>,
}

pub struct ShownRun {
    /// None, if there are too many cards to draw.
    pub scenes: Vec<Scene>,
    /// The first [`MOST_STEPS`] at which anything is watched.
    pub steps: Vec<WatchedStep>,
    pub has_more_steps: bool,
}

/// Scenes that may be shown, by the number of their moment.
type Scenes = BTreeMap<usize, Scene>;

#[derive(Default)]
struct Album {
    /// The latest time that each line of patter was said of a table that had changed. It stands for the times before.
    latest: BTreeMap<usize, (usize, Scene)>,
    spoken: Spaced,
    moved: Spaced,
    last: Option<Scene>,
    moments: usize,
}

/// Evenly spaced scenes, however many are offered.
#[derive(Default)]
struct Spaced {
    scenes: Vec<(usize, Scene)>,
    offered: usize,
    halvings: u32,
}

impl ShownRun {
    /// `program` has pauses, and its first `given` watches are from outside it.
    pub(in crate::explain) fn of(
        program: &Arc<Program>,
        given: &[String],
        mut decider: Decider,
        most_cards: usize,
        budget: &Budget,
    ) -> Result<Self, Trouble> {
        let mut player = Player::narrating(program);
        let (mut follower, seating) = (Follower::new(program, given, budget), Seating::of(program));
        let mut run = ShownRun { scenes: Vec::new(), steps: Vec::new(), has_more_steps: false };
        let (mut album, mut after, mut shown) = (Album::default(), None, None);
        let (mut is_drawn, mut is_ready) = (true, false);
        loop {
            let happening = player.next(budget)?;
            let answer =
                if let Happening::Question(question) = happening { Some(decider.answer(question)) } else { None };
            if matches!(happening, Happening::Ended(_)) || answer.as_ref().is_some_and(|answer| !player.decide(answer))
            {
                break;
            }
            follower.hear(&player, answer.as_ref(), budget)?;
            is_drawn &= happening != Happening::Created
                || player.machine().piles.iter().map(|pile| pile.len()).sum::<usize>() <= most_cards;
            is_ready |= matches!(happening, Happening::Moved | Happening::Question(_))
                && !matches!(program.act(player.step()), Act::Shuffle);
            let Happening::Said(words) = happening else { continue };
            if !is_drawn && (run.has_more_steps || program.tree.watches.len() + given.len() == 0) {
                break;
            }
            let (sight, pause) = (follower.sight(&player, budget)?, pause_of(&player));
            if let Some(pause) = pause.filter(|_| !sight.readings.is_empty()) {
                let passes = passes(pause, &player);
                run.add(WatchedStep { statement: pause.statement, passes, readings: sight.readings.clone() });
            }
            if !is_drawn {
                continue;
            }
            let view = seating.view(&player.tabletop(), Eyes::All);
            let is_like = |scene: &Scene| scene.view == view && scene.sight == sight;
            let step = pause.filter(|pause| !is_watch_line(pause, &program.tree));
            let is_news = !album.last.as_ref().is_some_and(is_like);
            if let Some(step) = step.filter(|_| is_news && is_ready) {
                after = Some((program.source.quote_head(step.statement), program.source.line(step.statement)));
            }
            let is_told = pause.is_none() && !shown.as_ref().is_some_and(is_like);
            let scene = Scene { patter: is_told.then_some(words), after: after.clone(), view, sight };
            if is_told {
                shown = Some(scene.clone());
                album.add_spoken(player.step(), scene);
            } else if is_news {
                album.add_moved(scene, !is_ready || step.is_none());
            }
        }
        if is_drawn {
            // A run may have no step, or fail in the middle of one.
            let view = seating.view(&player.tabletop(), Eyes::All);
            if album.last.as_ref().is_none_or(|last| last.view != view) {
                album.add_moved(Scene { patter: None, after, view, sight: Sight::default() }, false);
            }
            run.scenes = album.chosen();
        }
        Ok(run)
    }

    fn add(&mut self, step: WatchedStep) {
        self.has_more_steps = self.steps.len() == MOST_STEPS;
        self.steps.extend((!self.has_more_steps).then_some(step));
    }
}

impl Spaced {
    fn offer(&mut self, moment: usize, scene: &Scene) {
        if self.offered.trailing_zeros() >= self.halvings {
            self.scenes.push((moment, scene.clone()));
        }
        self.offered += 1;
        if self.scenes.len() > MOST_HELD {
            self.scenes = std::mem::take(&mut self.scenes).into_iter().step_by(2).collect();
            self.halvings += 1;
        }
    }

    /// Fills `scenes` up to `most` with moments that it lacks.
    fn add_to(mut self, scenes: &mut Scenes, most: usize) {
        self.scenes.retain(|(moment, _)| !scenes.contains_key(moment));
        scenes.extend(thinned(self.scenes, most.saturating_sub(scenes.len())));
    }
}

impl Album {
    /// A scene that `amends` the last one takes its place.
    fn add_moved(&mut self, scene: Scene, amends: bool) {
        let is_amended = amends && self.last.as_ref().is_some_and(|last| last.patter.is_none());
        match self.moved.scenes.last_mut() {
            Some((moment, held)) if is_amended && *moment == self.moments => *held = scene.clone(),
            _ if is_amended => {}
            _ => {
                self.moments += 1;
                self.moved.offer(self.moments, &scene);
            }
        }
        self.last = Some(scene);
    }

    fn add_spoken(&mut self, step: usize, scene: Scene) {
        self.spoken.offer(self.moments, &scene);
        self.latest.insert(step, (self.moments, scene.clone()));
        self.last = Some(scene);
    }

    fn chosen(self) -> Vec<Scene> {
        let start = self.moved.scenes.first().cloned();
        let ends = start.into_iter().chain(self.last.map(|last| (self.moments, last)));
        let mut scenes: Scenes = ends.chain(self.latest.into_values()).collect();
        self.spoken.add_to(&mut scenes, FEWEST_SCENES);
        self.moved.add_to(&mut scenes, FEWEST_SCENES);
        scenes.retain(|_, scene| scene.view.cards().next().is_some());
        thinned(scenes.into_values().collect(), MOST_SCENES)
    }
}

/// At most `most` of the items, evenly spaced, with the last and then the first.
pub fn thinned<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let last = items.len().saturating_sub(1);
    let kept: Vec<usize> = (0..most).map(|index| last - index * last / (most - 1).max(1)).collect();
    items.into_iter().enumerate().filter(|(index, _)| kept.contains(index)).map(|(_, item)| item).collect()
}
