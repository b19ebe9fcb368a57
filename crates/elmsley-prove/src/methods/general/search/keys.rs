//! Writing a world down so that worlds with the same future read the same.
//!
//! The *shape* is everything but the cards. A *site* is a place that holds a card: a position in a pile, or a card
//! in a variable. A *mask* gives the aspects that matter at each site, and the *description* is the joint
//! distribution of just those, with the face classes renamed as far as the program cannot tell. *Marks* are the values
//! that are renamed with them. Equal text always means an equal future; unequal text only costs a missed merge.

use std::rc::Rc;

use elmsley_lang::program::Value;

use super::world::World;
use crate::methods::general::cards::{
    Arrangement, Aspects, Describer, Group, Knowledge, SlotId, is_label, scramble, write_number,
};
use crate::methods::general::flow::Flow;
use crate::sabotage::Fault;

#[derive(Default)]
pub(super) struct Keys {
    pub text: Vec<u8>,
    pub sites: Vec<SlotId>,
    pub group: Option<Rc<Group>>,
    /// A row for each mark that is not the same as the one before, with a number for each class.
    mark_rows: Vec<u32>,
    /// All else about the marks.
    mark_text: Vec<u8>,
    describer: Describer,
    signatures: Vec<u64>,
    arrangement: Arrangement,
}

impl Keys {
    pub fn begin(&mut self, prefix: &[u32]) {
        self.text.clear();
        prefix.iter().for_each(|&number| write_number(&mut self.text, number.into()));
    }

    pub fn write_shape(&mut self, world: &World, flow: &Flow, knowledge: &Knowledge) {
        let text = &mut self.text;
        write_number(text, world.pc as u64 * 2 + u64::from(world.met_claim));
        world.share.key().into_iter().for_each(|number| write_number(text, number));
        write_number(text, if Fault::ForgetsWhatWasMade.is_on() { 0 } else { world.layout.batch().into() });
        write_number(text, world.piles.len() as u64);
        for (pile, cards) in world.piles.iter().enumerate() {
            write_number(text, flow.cards_in_reach(pile, cards.len()) as u64);
        }
        for value in world.values.iter().filter(|value| value.has_cards() || !Fault::MergesDespiteVariables.is_on()) {
            write_value(text, value, &|value| knowledge.tables.is_symbolic && knowledge.is_relative(value));
        }
    }

    /// Gets ready to describe a world.
    pub fn list_sites(&mut self, world: &World, flow: &Flow, knowledge: &mut Knowledge) {
        self.sites.clear();
        for (pile, cards) in world.piles.iter().enumerate() {
            let ((top, bottom), end) = (cards.as_slices(), self.sites.len() + flow.cards_in_reach(pile, cards.len()));
            self.sites.extend_from_slice(top);
            self.sites.extend_from_slice(bottom);
            self.sites.truncate(end);
        }
        for value in &world.values {
            value.for_each_card(&mut |slot| {
                if !is_label(slot) {
                    self.sites.push(slot);
                }
            });
        }
        if knowledge.tables.is_symbolic {
            // Runs are dealt into shares by which option they take, and a renaming changes that.
            let may_rename = world.share.is_dealt() && flow.may_rename_at(world.pc);
            self.group = knowledge.tables.group_at(flow.stage(world.pc), false).filter(|_| may_rename);
            self.mark_rows.clear();
            self.mark_text.clear();
            self.list_marks(&world.values, knowledge, &mut None);
        }
    }

    fn list_marks(&mut self, values: &[Value], knowledge: &mut Knowledge, last_table: &mut Option<u32>) {
        for value in values.iter().filter(|value| value.has_cards()) {
            match *value {
                Value::List(ref items) => self.list_marks(items, knowledge, last_table),
                // The items that wait in a total are mostly one question about many cards.
                Value::Deferred(slot, table) if !is_label(slot) && *last_table == Some(table) => self.mark_text.push(0),
                Value::Deferred(slot, table) => {
                    let Some(answers) = knowledge.mark(value, &mut self.mark_rows) else { continue };
                    write_number(&mut self.mark_text, answers.len() as u64 + 1);
                    answers.iter().for_each(|answer| write_value(&mut self.mark_text, answer, &|_| false));
                    *last_table = (!is_label(slot)).then_some(table);
                }
                _ => {}
            }
        }
        if !self.mark_rows.is_empty() && Fault::ForgetsMarks.fires() {
            self.mark_rows.clear();
        }
    }

    /// The whole world, with every aspect of every site, for merging it with another before either is searched.
    pub fn write_in_full(&mut self, world: &World, flow: &Flow, knowledge: &mut Knowledge) {
        knowledge.tables.group_at(flow.stage(world.pc), true);
        self.begin(&[]);
        self.write_shape(world, flow, knowledge);
        self.list_sites(world, flow, knowledge);
        let aspects = if Fault::RepeatsIgnoreCards.is_on() { Aspects::IDENTITY } else { Aspects::ALL };
        self.write_description(world, std::iter::repeat(aspects), knowledge);
    }

    /// For the world whose sites were last listed.
    pub fn write_description(
        &mut self,
        world: &World,
        mask: impl Iterator<Item = u8> + Clone,
        knowledge: &mut Knowledge,
    ) {
        let count = knowledge.classes().count();
        if let Some(group) = self.group.clone() {
            let mut signatures = std::mem::take(&mut self.signatures);
            signatures.clear();
            signatures.resize(count, 0);
            self.for_each_place(world, mask.clone(), knowledge, |class, place| {
                signatures[class as usize] = signatures[class as usize].wrapping_add(scramble(place));
            });
            group.arrange(&signatures, &mut self.arrangement);
            self.signatures = signatures;
        }
        let (sites, classes) = (self.sites.iter().copied().zip(mask), knowledge.classes());
        let Arrangement { names, classes: named, .. } = &self.arrangement;
        match self.group {
            Some(_) => self.describer.describe(
                &world.layout,
                sites,
                &mut |face, _| names[classes.of(face) as usize],
                &mut self.text,
            ),
            None => self.describer.describe(&world.layout, sites, &mut |face, _| classes.of(face), &mut self.text),
        }
        self.text.extend(&self.mark_text);
        for row in self.mark_rows.chunks(count.max(1)) {
            let is_renamed = self.group.is_some() && !Fault::LeavesMarksAsTheyAre.fires();
            let class = |name: usize| if is_renamed { named[name] as usize } else { name };
            (0..count).for_each(|name| write_number(&mut self.text, row[class(name)].into()));
        }
    }

    /// Tells of each mention of a class in the description, with a number for where that is. Two classes with the
    /// same places can be exchanged without changing the description.
    pub fn for_each_place(
        &mut self,
        world: &World,
        mask: impl Iterator<Item = u8>,
        knowledge: &mut Knowledge,
        mut visit: impl FnMut(u32, u64),
    ) {
        let classes = knowledge.classes();
        self.describer.for_each_place(&world.layout, self.sites.iter().copied().zip(mask), |face, place| {
            visit(classes.of(face), place)
        });
        for (mark, row) in (0_u64..).zip(self.mark_rows.chunks(classes.count().max(1))) {
            let marked = (0..).zip(row).filter(|&(_, &number)| number > 0);
            marked.for_each(|(class, &number)| visit(class, 1 << 63 | mark << 32 | u64::from(number)));
        }
    }
}

fn write_value(text: &mut Vec<u8>, value: &Value, is_relative: &impl Fn(&Value) -> bool) {
    let (tag, number) = match *value {
        Value::Int(number) => (0, ((number << 1) ^ (number >> 63)) as u64),
        Value::Bool(truth) => (1, truth.into()),
        Value::Suit(suit) => (2, suit.map_or(4, |suit| suit as u64)),
        Value::Colour(colour) => (3, colour.map_or(2, |colour| colour as u64)),
        Value::Face(face) => (4, face.index() as u64),
        Value::Card(_) => (5, 0),
        Value::Pile(pile) => (6, pile.into()),
        Value::Deferred(slot, table) if is_label(slot) => (10, table.into()),
        Value::Deferred(..) if is_relative(value) => (11, 0),
        Value::Deferred(_, table) => (7, table.into()),
        Value::Text(ref words) => (8, words.len() as u64),
        Value::List(ref items) => (9, items.len() as u64),
    };
    text.push(tag);
    write_number(text, number);
    match value {
        Value::Text(words) => text.extend(words.as_bytes()),
        Value::List(items) => items.iter().for_each(|item| write_value(text, item, is_relative)),
        _ => {}
    }
}
