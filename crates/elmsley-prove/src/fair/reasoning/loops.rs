//! Loops: pass by pass while their number is plain, and otherwise until a pass brings nothing new.

use elmsley_lang::checked::{Block, Expr, Sequence, Type, VariableId};
use rustc_hash::FxHashSet;

use super::situation::Situation;
use super::statements::Situations;
use super::thought::{Thought, Vague};
use super::{Breakage, Cannot, Care, Reasoner};

/// The situations that go round again, and those that leave.
type Pass = Result<[Vec<Situation>; 2], Cannot>;

impl Reasoner<'_> {
    fn go_round(&mut self, first: Situation, mut pass: impl FnMut(&mut Self, Situation) -> Pass) -> Situations {
        let (mut now, mut left, mut met) = (vec![first], Vec::new(), FxHashSet::default());
        for _ in 0..self.caps.most_passes {
            let may_keep_apart = self.context.care == Care::CaseByCase && met.len() <= self.caps.most_situations;
            if now.is_empty() || !left.is_empty() && !may_keep_apart {
                break;
            }
            let mut next = Vec::new();
            for situation in now {
                let [again, leaving] = pass(self, situation)?;
                next.extend(again);
                left.extend(leaving);
            }
            now = self.merged(next)?;
            if may_keep_apart && !left.is_empty() {
                now.retain(|situation| met.insert(situation.clone()));
            }
        }
        let mut all = self.joined(now)?.filter(|_| !Breakage::GoesRoundOnce.is_on());
        while let Some(before) = all {
            let [mut again, leaving] = pass(self, before.clone())?;
            left.extend(leaving);
            again.push(before.clone());
            all = self.joined(again)?.filter(|after| *after != before);
        }
        self.merged(left)
    }

    pub(super) fn while_loop(&mut self, test: &Expr, body: &Block, now: Situation) -> Situations {
        self.go_round(now, |this, situation| {
            let [yes, no] = this.test(test, situation)?;
            Ok([this.each_through(body, yes)?, no])
        })
    }

    pub(super) fn any_number_of(&mut self, body: &Block, is_hidden: bool, now: Situation) -> Situations {
        self.context.is_hidden |= is_hidden;
        self.go_round(now, |this, situation| Ok([this.block(&[], body, situation.clone())?, vec![situation]]))
    }

    pub(super) fn repeat(&mut self, count: &Expr, body: &Block, now: Situation) -> Situations {
        let mut after = Vec::new();
        for (situation, count) in self.step(now, |this| Ok(this.expression(count)?))? {
            after.extend(match count.as_number().filter(|&count| count <= self.caps.most_passes as i64) {
                Some(count) => (0..count).try_fold(vec![situation], |now, _| self.each_through(body, now))?,
                None => self.any_number_of(body, count.is_hidden(), situation)?,
            });
        }
        Ok(after)
    }

    /// Its items are kept among the variables, under the name of each, since their cards may move meanwhile.
    pub(super) fn for_loop(&mut self, item: VariableId, over: &Sequence, body: &Block, now: Situation) -> Situations {
        let (mut after, outer) = (Vec::new(), now.variables.len());
        let pass = |this: &mut Self, mut situation: Situation, index: Option<usize>| {
            let all = &situation.variables[outer].1;
            this.spend(all.bulk() / 16)?;
            let one = index.and_then(|index| all.items()?.get(index).cloned());
            situation.variables.push((item, one.unwrap_or_else(|| Vague::among([all]).into())));
            let mut after = this.block(&[], body, situation)?;
            after.iter_mut().for_each(|situation| situation.variables.truncate(outer + 1));
            Ok::<_, Cannot>(after)
        };
        for (mut situation, items) in self.step(now, |this| Ok(this.sequence(over)?))? {
            let count = items.length().filter(|&count| count <= self.caps.most_passes);
            self.context.is_hidden |= count.is_none() && items.is_hidden();
            situation.variables.push((item, items));
            let Some(count) = count else {
                let round = |this: &mut Self, head: Situation| Ok([pass(this, head.clone(), None)?, vec![head]]);
                after.extend(self.go_round(situation, round)?);
                continue;
            };
            after.extend((0..count).try_fold(vec![situation], |now, index| {
                let next = now.into_iter().map(|situation| pass(self, situation, Some(index)));
                let next = next.collect::<Result<Vec<_>, _>>()?;
                self.merged(next.into_iter().flatten().collect())
            })?);
        }
        after.iter_mut().for_each(|situation| situation.variables.truncate(outer));
        Ok(after)
    }

    /// As a list.
    pub(super) fn sequence(&mut self, sequence: &Sequence) -> Result<Thought, Cannot> {
        match sequence {
            Sequence::Numbers { first, last, .. } => {
                let ends = [self.expression(first)?, self.expression(last)?];
                Ok(match ends.each_ref().map(Thought::as_number) {
                    [Some(first), Some(last)] if last.saturating_sub(first) < self.caps.most_passes as i64 => {
                        self.spend(last.saturating_sub(first).max(0) as usize / 4)?;
                        Thought::list((first..=last).map(Thought::number).collect())
                    }
                    _ => Vague::among(&ends).into(),
                })
            }
            Sequence::Items(items) => {
                let list = self.expression(items)?;
                if items.ty == Type::Pile { self.cards_of(&list) } else { Ok(list) }
            }
        }
    }
}
