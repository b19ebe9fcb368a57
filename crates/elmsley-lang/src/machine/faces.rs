//! Finding the card that a move names by its face.

use elmsley_core::cards::Face;

use super::{Cards, Machine};
use crate::program::{Failure, Function, Halt, PileId, Value};

impl Machine {
    /// The pile and the index in it of the one card with this face.
    #[inline(never)]
    pub(super) fn find_face(&self, face: Face, cards: &mut impl Cards) -> Result<(PileId, usize), Halt> {
        let mut search = |function: Function, among: &[Value]| {
            let among = Value::list(among.iter().cloned())?;
            self.allow_look(&[&among])?;
            let answer = cards.apply(function, &[&Value::Face(face), &among])?;
            if answer.is_deferred() { cards.look(&answer) } else { Ok(answer) }
        };
        let mut found = None;
        for pile in (0..self.piles.len() as PileId).filter(|&pile| self.size(pile) > 0) {
            let whole = self.read(&Value::Pile(pile))?;
            let whole = whole.as_list()?;
            if !search(Function::Contains, whole)?.as_bool()? {
                continue;
            }
            let position = search(Function::Position, whole)?.as_int()? as usize;
            let below = &whole[position..];
            if found.is_some() || !below.is_empty() && search(Function::Contains, below)?.as_bool()? {
                return Err(Halt::error_with_hint(
                    format!("two cards have the face {face}, so it does not say which to move"),
                    "name the first of them in a pile, as in `deck[position(AS, deck)]`",
                ));
            }
            found = Some((pile, position - 1));
        }
        Ok(found.ok_or(Failure::NoSuchFace(face))?)
    }
}
