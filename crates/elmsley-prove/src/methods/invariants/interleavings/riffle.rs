//! One riffle as a row of bits: first the size of the upper packet, then for each place whether its card is from there.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::InterleavingBreakage;
use super::diagrams::{Diagrams, FALSE, Node, TRUE};

pub(super) const CUT_BITS: u32 = 8;
pub(super) const MOST_CARDS: usize = (1 << CUT_BITS) - 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Riffle {
    pub size: usize,
    /// How many cards the upper packet has, unless that is left to chance.
    pub upper: Option<usize>,
}

/// Something about each card before the riffle. A row of bits that is no riffle takes more cards from a packet than it
/// has, so each packet goes on with its own pattern. That keeps a diagram small where the answers repeat.
pub(super) struct Table {
    /// Twice as many as there are cards. If the packets were given, each has half.
    answers: Vec<Node>,
    /// For each length less one, and each start: a number for that run of answers.
    runs: Vec<Vec<u32>>,
}

#[derive(Default)]
pub(super) struct Riffles {
    tables: FxHashMap<Vec<Node>, Rc<Table>>,
    run_numbers: FxHashMap<(Node, Option<u32>), u32>,
    /// By the level, and the runs that the two packets have left.
    answers: FxHashMap<(u32, [u32; 2]), Node>,
    real: FxHashMap<Riffle, Node>,
}

impl Riffles {
    pub fn table(&mut self, riffle: Riffle, answers: &[Node], diagrams: &mut Diagrams) -> Option<Rc<Table>> {
        let answers: Vec<Node> = match riffle.upper {
            Some(upper) => [&answers[..upper], &answers[upper..]].map(|it| continued(it, riffle.size)).concat(),
            None => continued(answers, 2 * riffle.size),
        };
        if let Some(known) = self.tables.get(&answers) {
            return Some(known.clone());
        }
        let mut runs = Vec::<Vec<u32>>::new();
        for length in 0..riffle.size {
            let run = |start: usize| {
                let (rest, next) = (runs.last().map(|shorter| shorter[start + 1]), self.run_numbers.len());
                diagrams.spend().map(|()| *self.run_numbers.entry((answers[start], rest)).or_insert(next as u32))
            };
            let longer = (0..answers.len() - length).map(run).collect::<Option<_>>()?;
            runs.push(longer);
        }
        Some(self.tables.entry(answers.clone()).or_insert(Rc::new(Table { answers, runs })).clone())
    }

    /// The answer for the card that comes to this place. It means nothing for a row that is not [`Riffles::real`].
    pub fn answer_at(&mut self, riffle: Riffle, table: &Table, place: usize, diagrams: &mut Diagrams) -> Option<Node> {
        let mut after_cut = |upper, diagrams: &mut Diagrams| self.merge(table, CUT_BITS, place, [upper, 0], diagrams);
        match riffle.upper {
            Some(_) => after_cut(riffle.size, diagrams),
            None => {
                let cuts = (0..=riffle.size).map(|upper| after_cut(upper, diagrams)).collect::<Option<Vec<_>>>()?;
                Some(by_cut(&cuts, cuts[0], diagrams))
            }
        }
    }

    /// `tops` are the next cards of the lower and the upper packet, and `skipped` cards fall before the one wanted.
    fn merge(
        &mut self,
        table: &Table,
        level: u32,
        skipped: usize,
        tops: [usize; 2],
        diagrams: &mut Diagrams,
    ) -> Option<Node> {
        let [lower, upper] = tops;
        let mut runs = tops.map(|top| table.runs[skipped][top]);
        if InterleavingBreakage::ForgetsTheLowerPacket.is_on() {
            runs[0] = 0;
        }
        if let Some(&known) = self.answers.get(&(level, runs)) {
            return Some(known);
        }
        diagrams.spend()?;
        let next = match skipped.checked_sub(1) {
            None => [table.answers[lower], table.answers[upper]],
            Some(skipped) => [
                self.merge(table, level + 1, skipped, [lower + 1, upper], diagrams)?,
                self.merge(table, level + 1, skipped, [lower, upper + 1], diagrams)?,
            ],
        };
        Some(*self.answers.entry((level, runs)).or_insert(diagrams.branch(level, next)))
    }

    /// True of the rows that are riffles: as many places take from the upper packet as it has cards.
    /// They are all equally likely.
    pub fn real(&mut self, riffle: Riffle, diagrams: &mut Diagrams) -> Node {
        *self.real.entry(riffle).or_insert_with(|| {
            let mut by_cards_left = vec![TRUE];
            for place in (0..riffle.size as u32).rev() {
                let after = |left: Option<usize>| left.and_then(|left| by_cards_left.get(left)).map_or(FALSE, |&it| it);
                let here = |left| diagrams.branch(CUT_BITS + place, [after(Some(left)), after(left.checked_sub(1))]);
                by_cards_left = (0..=by_cards_left.len()).map(here).collect();
            }
            riffle.upper.map_or_else(|| by_cut(&by_cards_left, FALSE, diagrams), |upper| by_cards_left[upper])
        })
    }
}

/// The answers, and then more with their shortest period.
fn continued(answers: &[Node], length: usize) -> Vec<Node> {
    let period = (1..answers.len()).find(|&period| answers.starts_with(&answers[period..])).unwrap_or(answers.len());
    (0..length).map(|index| index.checked_rem(period).map_or(FALSE, |index| answers[index])).collect()
}

/// The diagram that goes on as `cuts` has it for the size of the upper packet.
fn by_cut(cuts: &[Node], too_large: Node, diagrams: &mut Diagrams) -> Node {
    let mut layer = cuts.to_vec();
    for level in (0..CUT_BITS).rev() {
        let pairs = layer.chunks(2).map(|pair| [pair[0], pair.get(1).copied().unwrap_or(too_large)]);
        layer = pairs.map(|next| diagrams.branch(level, next)).collect();
    }
    layer[0]
}
