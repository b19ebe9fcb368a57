//! Running one branch of a pass, and keeping the cards simple enough that states come round again.

use elmsley_lang::checked::Effects;
use elmsley_lang::machine::{Block, Cards, Event};
use elmsley_lang::program::{Halt, Value};

use super::PassBreakage;
use super::states::States;
use crate::methods::general::cards::{Aspects, Reads, SlotId};
use crate::methods::general::odds::{FAILS, WORKS};
use crate::methods::general::search::stack::Fork;
use crate::methods::general::search::stretch::Reached;
use crate::methods::general::search::{Interruption, Search};

/// What has happened since the last fork.
#[derive(Default)]
struct Stretch {
    passes: usize,
    stops_at_fork: bool,
    /// What had been read when all the cards were shuffled. Nothing after that depends on where they lay.
    reads_before_fresh_start: Option<Reads>,
}

impl States<'_> {
    /// Runs one branch as far as its end, its next fork, or a state.
    pub fn stretch(&mut self, search: &mut Search) -> Result<Reached, Interruption> {
        let (mut stretch, is_resuming) = (Stretch::default(), std::mem::take(&mut self.is_resuming));
        let reached = loop {
            let next = match search.run_machine() {
                None => Some(Reached::Fork(Fork::Merge)),
                Some(Ok(Event::End)) => Some(Reached::End(WORKS)),
                Some(Ok(Event::Poll)) => search.did_work(search.caps.work_per_poll as u64).map(|()| None)?,
                Some(Ok(Event::Create { pile, cards })) => search.create(pile, &cards).map(|()| None)?,
                Some(Ok(event)) => self.answer(search, event, &mut stretch).or_else(|halt| search.halted(halt))?,
                Some(Err(halt)) => search.halted(halt)?,
            };
            match next {
                Some(Reached::Fork(_)) if stretch.stops_at_fork && !is_resuming => {
                    break Reached::End(self.arrive(search, None));
                }
                Some(reached) => break reached,
                None => {}
            }
        };
        // A fork is remembered before the states that it leads to have made their demands on a renaming.
        search.knowledge.tables.group_at(search.flow.stage(search.machine.pc), true);
        if let Some(reads) = &stretch.reads_before_fresh_start {
            search.knowledge.open_reads(&mut Reads::default());
            search.knowledge.close_reads(reads);
        }
        if matches!(reached, Reached::End(FAILS)) && self.failure.is_none() && self.routes.is_some() {
            self.failure = Some(search.knowledge.decisions(self.trail_backwards()));
            // The rest of this state may be most of the program.
            return Err(Interruption::Enough);
        }
        search.budget.check_memory(self.bytes as u64)?;
        if self.are_too_many(search.budget) { Err(Interruption::Enough) } else { Ok(reached) }
    }

    fn answer(&mut self, search: &mut Search, event: Event, stretch: &mut Stretch) -> Result<Option<Reached>, Halt> {
        let pc = search.machine.pc;
        if let Some(effects) = self.loops.pass_starting_at(pc) {
            return self.start_pass(search, effects, stretch);
        }
        match &event {
            &Event::Again { exit } => {
                search.note_extent(0);
                if search.flow.mixes_within(pc..exit) || search.flow.in_loop[exit] {
                    search.knowledge.settle_for_fixed_point(&search.all_cards(), &search.names())?;
                }
                self.loops.simplify(&mut search.machine.registers);
                return Ok(Some(Reached::End(self.arrive(search, Some(exit)))));
            }
            Event::Shuffle(block) if search.flow.in_while[pc] => self.prepare_to_shuffle(search, block, stretch)?,
            &Event::Riffle { pile, other } if search.flow.in_while[pc] => {
                let piles = other.into_iter().chain([pile]).map(|pile| &search.machine.piles[pile as usize]);
                let cards: Vec<SlotId> = piles.flatten().copied().collect();
                search.knowledge.settle_for_fixed_point(&cards, &search.names())?;
            }
            _ => {}
        }
        search.answer(event)
    }

    fn start_pass(
        &mut self,
        search: &mut Search,
        effects: Effects,
        stretch: &mut Stretch,
    ) -> Result<Option<Reached>, Halt> {
        stretch.passes += 1;
        let has_chance = effects.intersects(Effects::VARIES);
        let is_long = stretch.passes > search.budget.caps().loops.most_quiet_passes.max(1);
        self.loops.simplify(&mut search.machine.registers);
        if has_chance || is_long {
            search.answer_waiting_questions()?;
            self.loops.simplify(&mut search.machine.registers);
        }
        // Where one card lies has few answers. Which places it is known not to lie in has very many.
        if has_chance && effects.contains(Effects::MOVES) && !effects.contains(Effects::SHUFFLES) {
            search.knowledge.settle_before_mixing(&search.all_cards(), true, &search.names())?;
        }
        if is_long {
            return Ok(Some(Reached::End(self.arrive(search, None))));
        }
        stretch.stops_at_fork |= has_chance;
        search.machine.advance();
        Ok(None)
    }

    /// Undoes the mixings that this one makes idle, and settles enough of the rest that they cannot pile up for ever.
    fn prepare_to_shuffle(&self, search: &mut Search, block: &Block, stretch: &mut Stretch) -> Result<(), Halt> {
        let (cards, mut names) = (search.cards_in(block), search.names());
        let is_of_all = cards.len() == search.knowledge.layout().cards_made() as usize;
        let starts_afresh = (is_of_all || PassBreakage::AnyShuffleStartsAfresh.is_on())
            && (!search.program.may(Effects::READS_SIDE) || PassBreakage::FreshStartIgnoresFacing.is_on())
            && (!search.may_rename_a_variable() || PassBreakage::FreshStartIgnoresRenaming.is_on())
            && self.loops.has_fixed_cards();
        if starts_afresh && stretch.reads_before_fresh_start.is_none() {
            for &register in search.flow.live(search.machine.pc) {
                search.machine.get(register).for_each_card(&mut |card| {
                    if !PassBreakage::FreshStartIgnoresNames.is_on() {
                        search.knowledge.read(card, Aspects::ALL);
                    }
                });
            }
            search.knowledge.open_reads(stretch.reads_before_fresh_start.insert(Reads::default()));
            stretch.stops_at_fork = true;
        }
        if !search.knowledge.is_mixing_idle(&cards, &names) {
            search.knowledge.flatten(&cards, &mut names);
            search.knowledge.settle_for_fixed_point(&cards, &names)?;
        }
        Ok(())
    }
}

impl Search<'_> {
    fn all_cards(&self) -> Vec<SlotId> {
        self.machine.piles.iter().flatten().copied().collect()
    }

    fn may_rename_a_variable(&self) -> bool {
        let mut live = self.flow.live(self.machine.pc).iter();
        self.knowledge.tables.is_symbolic && live.any(|&register| self.machine.get(register).has_cards())
    }

    /// A question that waits in a variable names its card, and so keeps a shuffle from wiping out the one before.
    fn answer_waiting_questions(&mut self) -> Result<(), Halt> {
        for &register in self.flow.live(self.machine.pc) {
            let knowledge = &mut self.knowledge;
            let mut answer =
                |value: &Value| if value.is_deferred() { knowledge.look(value) } else { Ok(value.clone()) };
            if self.machine.get(register).has_cards() {
                self.machine.registers[register.index()] = self.machine.get(register).map_cards(&mut answer)?;
            }
        }
        Ok(())
    }
}
