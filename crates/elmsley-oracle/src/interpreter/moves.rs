//! The built-in moves. All of a move's expressions are worked out before any card moves.

use std::ops::Range;

use elmsley_core::moves::{DealFrom, MoveKind};
use elmsley_lang::syntax::tree::{Amount, BlockMove, Expr, ExprKind, Landing, Move};

use super::diary::{self, Line};
use super::expression::{Evaluator, Sight};
use super::rearrange::{held, rearranged};
use super::scope::Scope;
use super::value::{Position, Subscript, Value};
use super::world::{Card, TABLE};
use super::{FAILS, Step, mistake, spelling};

type Piles = Vec<Vec<Card>>;

/// The cards that a move acts on, as they were named.
enum Named {
    Whole(Value),
    Part(usize, Subscript),
}

impl Evaluator<'_> {
    /// The piles as the move leaves them.
    pub fn after<'t>(&mut self, a_move: &'t Move, scope: &Scope<'t>) -> Step<Piles> {
        self.work.spend(self.world.bulk())?;
        let mut piles = self.world.piles.clone();
        match a_move {
            Move::Deal { amount, from, face_up, source, targets } => {
                let count = self.amount(amount, scope)?;
                let source = self.pile_or_it(source.as_ref(), scope)?;
                let targets = if targets.is_empty() { vec![TABLE] } else { self.piles(targets, scope)? };
                let count = count.map_or(Ok(piles[source].len() as i64), |count| count.number())?;
                diary::write(&mut self.decider.diary, || Line::Does(format!("deals {count}")));
                deal(&mut piles, count, *from, *face_up, source, &targets)?;
            }
            Move::Put { cards, target, landing } => {
                let (cards, target) = (self.named(Some(cards), scope)?, self.evaluate(target, scope)?.pile()?);
                let at = if let Landing::At(at) = landing { Some(self.position(at, scope)?) } else { None };
                let (source, block) = self.locate(cards)?;
                let block = piles[source].drain(block).collect();
                put(&mut piles[target], block, at, matches!(landing, Landing::Bottom))?;
            }
            Move::Gather { sources, target } => {
                let (sources, target) = (self.piles(sources, scope)?, self.pile_or_it(target.as_ref(), scope)?);
                let packet = sources.into_iter().flat_map(|pile| std::mem::take(&mut piles[pile])).collect();
                put(&mut piles[target], packet, None, false)?;
            }
            Move::OnBlock(kind, cards) => {
                let (pile, block) = self.named(cards.as_ref(), scope).and_then(|cards| self.locate(cards))?;
                self.on_block(*kind, &mut piles[pile][block])?;
            }
            Move::Swap(first, second) => {
                let (first, second) = (self.named(Some(first), scope)?, self.named(Some(second), scope)?);
                piles = swapped(&piles, [self.locate(first)?, self.locate(second)?])?;
            }
            Move::Rearrange(MoveKind::Cut, [None, _]) => {
                let pile = &mut piles[self.world.it];
                let places = pile.len().checked_sub(1).filter(|&places| places > 0).ok_or(FAILS)?;
                pile.rotate_left(1 + self.decider.choose(places as u64, self.work)? as usize);
            }
            Move::Rearrange(kind, [first, second]) => {
                let mut operand =
                    |operand: &'t Option<Expr>| operand.as_ref().map(|it| self.evaluate(it, scope)).transpose();
                let (operands, it) = ([operand(first)?, operand(second)?], self.world.it);
                piles[it] = rearranged(&piles[it], *kind, &operands)?;
            }
            Move::Riffle(other) => {
                let other = other.as_ref().map(|other| self.evaluate(other, scope)?.pile()).transpose()?;
                self.riffle(&mut piles, other)?;
            }
        }
        Ok(piles)
    }

    /// `None` is all.
    fn amount<'t>(&mut self, amount: &'t Amount, scope: &Scope<'t>) -> Step<Option<Value>> {
        Ok(match amount {
            Amount::All => None,
            Amount::One => Some(Value::Number(1)),
            Amount::Count(count) => Some(self.evaluate(count, scope)?),
            Amount::LettersOf(word) => {
                let word = self.value(word, scope)?;
                Some(Value::Number(spelling::letters(&self.look(&word)?)?))
            }
        })
    }

    fn pile_or_it<'t>(&mut self, pile: Option<&'t Expr>, scope: &Scope<'t>) -> Step<usize> {
        pile.map_or(Ok(self.world.it), |pile| self.evaluate(pile, scope)?.pile())
    }

    fn piles<'t>(&mut self, piles_or_rows: &'t [Expr], scope: &Scope<'t>) -> Step<Vec<usize>> {
        piles_or_rows.iter().map(|piles| self.evaluate(piles, scope)).collect::<Step<Value>>()?.piles()
    }

    fn named<'t>(&mut self, cards: Option<&'t Expr>, scope: &Scope<'t>) -> Step<Named> {
        let Some(cards) = cards else { return Ok(Named::Whole(Value::Pile(self.world.it))) };
        let ExprKind::Index(of, subscript) = &*cards.bare().kind else {
            return self.evaluate(cards, scope).map(Named::Whole);
        };
        match (self.evaluate(of, scope)?, self.subscript(subscript, scope)?) {
            (Value::Pile(pile), subscript) => Ok(Named::Part(pile, subscript)),
            (list, subscript) => self.index(&list, subscript).map(Named::Whole),
        }
    }

    fn locate(&mut self, cards: Named) -> Step<(usize, Range<usize>)> {
        let block = self.find(cards)?;
        diary::write(&mut self.decider.diary, || Line::Does(format!("{block:?}")));
        Ok(block)
    }

    fn find(&self, cards: Named) -> Step<(usize, Range<usize>)> {
        match cards {
            Named::Part(pile, subscript) => Ok((pile, subscript.indexes(self.world.piles[pile].len())?)),
            Named::Whole(Value::Pile(pile)) => Ok((pile, 0..self.world.piles[pile].len())),
            Named::Whole(Value::Card(id, _)) => {
                // What the block does would depend on where that card lies.
                if self.sight == Sight::InInverse {
                    self.may_look()?;
                }
                let (pile, above) = self.world.find(id).ok_or_else(|| mistake("a card of the replaced deck"))?;
                Ok((pile, above..above + 1))
            }
            Named::Whole(Value::Face(face)) => {
                self.may_look()?;
                let with_face = self.world.piles.iter().flatten().filter(|card| card.face == face);
                match with_face.collect::<Vec<_>>()[..] {
                    [] => Err(FAILS),
                    [only] => self.find(Named::Whole(only.as_value())),
                    _ => Err(mistake(format!("there is more than one {face}"))),
                }
            }
            Named::Whole(other) => Err(mistake(format!("{other} cannot be moved"))),
        }
    }

    fn on_block(&mut self, kind: BlockMove, block: &mut [Card]) -> Step<()> {
        if matches!(kind, BlockMove::Turn | BlockMove::Reverse) {
            block.reverse();
        }
        if matches!(kind, BlockMove::Turn | BlockMove::Flip) {
            block.iter_mut().for_each(|card| card.is_up = !card.is_up);
        }
        if kind == BlockMove::Shuffle {
            let order = self.decider.shuffle(block.len(), self.work)?;
            let shuffled: Vec<Card> = order.into_iter().map(|index| block[index as usize]).collect();
            block.copy_from_slice(&shuffled);
        }
        Ok(())
    }

    fn riffle(&mut self, piles: &mut Piles, other: Option<usize>) -> Step<()> {
        let it = self.world.it;
        if other == Some(it) {
            return Err(mistake("a pile is riffled into itself"));
        }
        let packet = other.map(|other| std::mem::take(&mut piles[other]));
        let cards = [packet.as_deref().unwrap_or_default(), &piles[it]].concat();
        let sides = self.decider.riffle(cards.len(), packet.map(|packet| packet.len()), self.work)?;
        let (upper, lower) = cards.split_at(sides.iter().filter(|&&is_upper| is_upper).count());
        let (mut upper, mut lower) = (upper.iter().copied(), lower.iter().copied());
        piles[it] = sides.iter().filter_map(|&is_upper| if is_upper { upper.next() } else { lower.next() }).collect();
        Ok(())
    }
}

fn deal(
    piles: &mut Piles,
    count: i64,
    from: DealFrom,
    face_up: Option<bool>,
    source: usize,
    targets: &[usize],
) -> Step<()> {
    if targets.contains(&source) {
        return Err(mistake("a pile is dealt into itself"));
    }
    for dealt in 0..held(count, piles[source].len())? {
        let target = targets[dealt.checked_rem(targets.len()).ok_or(FAILS)?];
        let last = piles[source].len() - 1;
        let card = piles[source].remove(match from {
            DealFrom::Top => 0,
            DealFrom::Second => last.min(1),
            DealFrom::Bottom => last,
        });
        piles[target].insert(0, Card { is_up: face_up.unwrap_or(card.is_up), ..card });
    }
    Ok(())
}

/// Lays each pile out again card by card, with the other block where one of the two began.
fn swapped(piles: &Piles, blocks: [(usize, Range<usize>); 2]) -> Step<Piles> {
    let cards = blocks.each_ref().map(|(pile, block)| &piles[*pile][block.clone()]);
    if blocks.iter().any(|(pile, block)| block.is_empty() && !piles[*pile].is_empty()) {
        return Err(FAILS);
    }
    if cards[0].iter().any(|card| cards[1].contains(card)) {
        let is_one_card = cards[0].len() == 1 && cards[1].len() == 1;
        return if is_one_card { Ok(piles.clone()) } else { Err(mistake("the blocks overlap")) };
    }
    let mut after = vec![Vec::new(); piles.len()];
    for (pile, old) in piles.iter().enumerate() {
        for above in 0..=old.len() {
            for side in (0..2).filter(|&side| (blocks[side].0, blocks[side].1.start) == (pile, above)) {
                after[pile].extend(cards[1 - side]);
            }
            after[pile].extend(old.get(above).filter(|card| !cards.iter().any(|block| block.contains(card))));
        }
    }
    Ok(after)
}

fn put(pile: &mut Vec<Card>, block: Vec<Card>, at: Option<Position>, under: bool) -> Step<()> {
    let above = match at {
        // Even no cards at all need a position that one card could take.
        Some(at) => at.index(pile.len() + block.len().max(1))?,
        None if under => pile.len(),
        None => 0,
    };
    if above > pile.len() {
        return Err(FAILS);
    }
    pile.splice(above..above, block);
    Ok(())
}
