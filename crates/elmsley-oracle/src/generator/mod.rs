//! Random programs, over every statement, move and function. The compiler must accept them all.
//!
//! They lean towards what lazy methods get wrong: looks between shuffles of parts of piles, names for unseen cards,
//! duplicate faces, riffles and `assume`. A seed gives another program whenever the generator changes.

mod cards;
mod control;
mod expressions;
mod rounds;
mod script;
mod statements;
mod words;

use elmsley_core::random::Random;
pub use rounds::round;

/// A program on 3 to 6 cards, nearly always with few enough runs to go through them all.
pub fn small(seed: u64) -> String {
    let mut random = Random::new(seed);
    let (size, room) = ([3, 3, 3, 4, 4, 4, 5, 6][random.index(8)], [30.0, 30.0, 150.0, 1000.0][random.index(4)]);
    Generator::new(random, size, room).script()
}

/// A program on 8 to 52 cards, most often with far too many runs to go through.
pub fn large(seed: u64) -> String {
    let mut random = Random::with_stream(seed, 1);
    let size = [8, 9, 10, 12, 13, 16, 21, 26, 40, 52][random.index(10)];
    Generator::new(random, size, 500.0).script()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Number,
    /// A number that may be assigned to.
    Counter,
    Truth,
    Card,
    Cards,
    Numbers,
    Pile,
    /// A variable that has this type at some times. Beside it, `NAME_is` holds the type's number.
    Sometimes(Type),
    /// Of a pile and a card.
    Move,
    /// Of a number.
    CountedMove,
    /// From a card to a number.
    Function,
    /// From a list of cards and a number to true or false.
    Test,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    Number,
    Card,
    Truth,
    Text,
    Cards,
}

struct Generator {
    random: Random,
    names: Vec<(String, Kind)>,
    next_name: usize,
    /// Those of the deck, as they are written.
    faces: Vec<String>,
    /// Those that a choice gives the deck in only some runs.
    chosen_faces: Vec<String>,
    is_numbered: bool,
    /// About how many more runs the program may be multiplied by and still be enumerated.
    room: f64,
    /// How many times the code being written may run.
    passes: f64,
    may_choose: bool,
    may_repeat_freely: bool,
    /// Inside `repeat any`, where a growing number would keep states from ever repeating.
    is_repeating: bool,
    /// The deck keeps its size, so that more runs get to the end.
    keeps_deck_whole: bool,
}

impl Generator {
    fn new(mut random: Random, size: usize, room: f64) -> Generator {
        Generator {
            is_numbered: random.below(8) == 0,
            may_repeat_freely: random.below(5) == 0,
            keeps_deck_whole: random.coin(),
            faces: script::faces(&mut random, size),
            random,
            chosen_faces: Vec::new(),
            names: Vec::new(),
            next_name: 0,
            room,
            passes: 1.0,
            may_choose: true,
            is_repeating: false,
        }
    }

    fn is_large(&self) -> bool {
        self.faces.len() > 6
    }

    fn one_in(&mut self, chances: u64) -> bool {
        self.random.below(chances) == 0
    }

    fn pick(&mut self, options: &[&str]) -> String {
        options[self.random.index(options.len())].into()
    }

    /// Whether there is room for a step with this many outcomes, which it then takes.
    fn afford(&mut self, outcomes: f64) -> bool {
        let cost = outcomes.powf(self.passes);
        let fits = self.may_choose && cost <= self.room;
        if fits {
            self.room /= cost;
        }
        fits
    }

    fn known(&mut self, kind: Kind) -> Option<String> {
        let fitting: Vec<&String> = self.names.iter().filter(|name| name.1 == kind).map(|name| &name.0).collect();
        (!fitting.is_empty()).then(|| fitting[self.random.index(fitting.len())].clone())
    }

    fn fresh(&mut self, kind: Kind) -> String {
        self.next_name += 1;
        self.names.push((format!("v{}", self.next_name), kind));
        format!("v{}", self.next_name)
    }

    /// Writes code that runs up to `passes` times, and whose names end with it.
    fn scoped<T>(&mut self, passes: f64, inside: impl FnOnce(&mut Self) -> T) -> T {
        let (names, outer) = (self.names.len(), self.passes);
        self.passes *= passes;
        let text = inside(self);
        self.names.truncate(names);
        self.passes = outer;
        text
    }

    fn without_choices(&mut self, inside: impl FnOnce(&mut Self) -> String) -> String {
        let could = std::mem::replace(&mut self.may_choose, false);
        let text = inside(self);
        self.may_choose = could;
        text
    }
}
