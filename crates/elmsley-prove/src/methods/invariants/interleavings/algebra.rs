//! Values that depend on how a riffle fell, each kept as a diagram.

use std::rc::Rc;

use elmsley_core::budget::Budget;
use elmsley_core::cards::Face;
use elmsley_lang::program::{CardId, Failure, Function, Halt, Value};
use rustc_hash::FxHashMap;

use super::super::runner::{Algebra, Filtered, Item, for_each_leaf};
use super::InterleavingBreakage;
use super::diagrams::{Diagrams, NOTHING, Node, Rule, TRUE};
use super::riffle::{Riffle, Riffles, Table};

/// The first number of a [`Value::Deferred`] tells what the second is.
const DIAGRAM: CardId = 0;
const FILTERED: CardId = 1;
const GAP: Value = Value::Deferred(DIAGRAM, 0);

const FIELDS: [Function; 3] = [Function::ValueOf, Function::SuitOf, Function::ColourOf];

#[derive(Clone, Copy)]
pub(super) enum Card {
    Known(Face),
    /// Whichever the riffle brought to this place.
    At(usize),
}

/// What differs from one branch to another.
#[derive(Clone)]
pub(super) struct Situation {
    pub cards: Rc<Vec<Card>>,
    /// With the faces before it.
    pub riffle: Option<(Riffle, Rc<[Face]>)>,
    /// The rows of bits that are riffles.
    pub real: Node,
    /// The rows that give the answers that this branch has had, whether or not they are riffles.
    pub facts: Node,
}

/// How much of any face has been read.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Interest {
    fields: [bool; FIELDS.len()],
    is_whole: bool,
}

impl Interest {
    pub const WHOLE: Interest = Interest { fields: [false; FIELDS.len()], is_whole: true };

    /// Faces that give the same have been alike.
    pub fn in_face(self, face: Face) -> impl Iterator<Item = Value> {
        let fields = FIELDS.into_iter().zip(self.fields).filter(|&(_, is_read)| is_read);
        let answers = fields.map(move |(field, _)| field.apply(&[&Value::Face(face)]).unwrap_or(Value::Bool(false)));
        answers.chain(self.is_whole.then_some(Value::Face(face)))
    }
}

pub(super) struct Interleavings<'b> {
    pub diagrams: Diagrams<'b>,
    pub now: Situation,
    pub interest: Interest,
    /// What the latest [`Halt::Look`] needs to know, and the leaves that it can be.
    pub wanted: Option<(Node, Vec<Node>)>,
    riffles: Riffles,
    /// For the present riffle: the table of a field, and its diagram at a place.
    tables: FxHashMap<Function, Option<Rc<Table>>>,
    fields: FxHashMap<(Function, usize), Node>,
    lists: Vec<Rc<Filtered>>,
    most_operands: usize,
    work: usize,
}

impl<'b> Interleavings<'b> {
    pub fn new(budget: &'b Budget) -> Self {
        let (interest, wanted, riffles, tables, fields, lists, work) = Default::default();
        let now = Situation { cards: Rc::default(), riffle: None, real: TRUE, facts: TRUE };
        let (diagrams, most_operands) = (Diagrams::new(budget), budget.caps().riffles.most_operands);
        Interleavings { diagrams, now, interest, wanted, riffles, tables, fields, lists, most_operands, work }
    }

    pub fn add_cards(&mut self, cards: impl Iterator<Item = Card>) {
        Rc::make_mut(&mut self.now.cards).extend(cards);
        self.work += self.now.cards.len();
    }

    /// Makes a new card for each place, and gives their sides. No run goes on from an earlier riffle after this.
    pub fn riffle(&mut self, riffle: Riffle, faces: Vec<Face>, sides: &[Value]) -> Option<Vec<Value>> {
        (self.tables, self.fields) = Default::default();
        (self.now.riffle, self.now.real) =
            (Some((riffle, faces.into())), self.riffles.real(riffle, &mut self.diagrams));
        self.add_cards((0..riffle.size).map(Card::At));
        if sides.windows(2).all(|pair| pair[0] == pair[1]) || InterleavingBreakage::LeavesTheSides.is_on() {
            return Some(sides.to_vec());
        }
        let table = self.table(sides.iter().cloned().map(Some))?;
        (0..riffle.size).map(|place| self.answer_at(&table, place).map(|node| self.as_value(node))).collect()
    }

    fn table(&mut self, answers: impl Iterator<Item = Option<Value>>) -> Option<Rc<Table>> {
        let answers: Vec<Node> = answers.map(|answer| Some(self.diagrams.leaf(&answer?))).collect::<Option<_>>()?;
        self.work += answers.len();
        let is_simple = answers.iter().all(|&answer| self.diagrams.is_simple(answer));
        let riffle = self.now.riffle.as_ref().filter(|_| is_simple)?.0;
        self.riffles.table(riffle, &answers, &mut self.diagrams)
    }

    fn table_of_faces(&mut self, answer: impl Fn(&Value) -> Option<Value>) -> Option<Rc<Table>> {
        let faces = self.now.riffle.as_ref()?.1.clone();
        self.table(faces.iter().map(|&face| answer(&Value::Face(face))))
    }

    fn answer_at(&mut self, table: &Table, place: usize) -> Option<Node> {
        let riffle = self.now.riffle.as_ref()?.0;
        self.work += riffle.size;
        self.riffles.answer_at(riffle, table, place, &mut self.diagrams)
    }

    fn field_at(&mut self, field: Function, place: usize) -> Option<Node> {
        if let Some(&known) = self.fields.get(&(field, place)) {
            return Some(known);
        }
        let table = self.tables.get(&field).cloned();
        let table = table.unwrap_or_else(|| self.table_of_faces(|face| field.apply(&[face]).ok()));
        self.tables.insert(field, table.clone());
        let node = self.answer_at(&*table?, place)?;
        self.fields.insert((field, place), node);
        Some(node)
    }

    pub fn as_value(&self, node: Node) -> Value {
        self.diagrams.value(node).cloned().unwrap_or(Value::Deferred(DIAGRAM, node))
    }

    /// For a card, it is of its face.
    pub fn as_node(&mut self, value: &Value) -> Option<Node> {
        match *value {
            Value::Deferred(kind, node) => (kind == DIAGRAM).then_some(node),
            Value::Card(card) => match self.read_whole(card) {
                Card::Known(face) => Some(self.diagrams.leaf(&Value::Face(face))),
                Card::At(place) => {
                    self.table_of_faces(|face| Some(face.clone())).and_then(|faces| self.answer_at(&faces, place))
                }
            },
            _ => Some(self.diagrams.leaf(value)),
        }
    }

    fn read_whole(&mut self, card: CardId) -> Card {
        self.interest.is_whole |= !InterleavingBreakage::ForgetsAWholeLook.is_on();
        self.now.cards[card as usize]
    }

    /// The riffles that come this way.
    pub fn possible(&mut self) -> Option<Node> {
        let real = if InterleavingBreakage::TakesAnyRowForARiffle.is_on() { TRUE } else { self.now.real };
        self.diagrams.both(self.now.facts, real)
    }

    pub fn possible_leaves(&mut self, node: Node) -> Option<Vec<Node>> {
        // The facts alone often settle it, and their diagram is far the smaller.
        let leaves = self.leaves_where(self.now.facts, node)?;
        if leaves.len() == 1 { Some(leaves) } else { self.possible().and_then(|all| self.leaves_where(all, node)) }
    }

    fn leaves_where(&mut self, condition: Node, node: Node) -> Option<Vec<Node>> {
        let masked = self.diagrams.masked(condition, node)?;
        Some(self.diagrams.leaves_of(masked)?.iter().copied().filter(|&leaf| leaf != NOTHING).collect())
    }

    /// Narrows the branch to the riffles in which `node` comes to that leaf.
    pub fn learn(&mut self, node: Node, leaf: Node) -> Option<()> {
        // As lists, values of unlike kinds are merely unequal.
        let pattern = [GAP, self.as_value(leaf)].map(|value| Value::list([value]).ok());
        let is_so = Rule::Apply(Function::Equal, pattern.into_iter().collect::<Option<_>>()?);
        let is_so = self.diagrams.combine(is_so, [node, NOTHING, NOTHING])?;
        self.now.facts = self.diagrams.both(self.now.facts, is_so)?;
        Some(())
    }

    /// `None` if it has too many operands, or fails for some row of bits.
    fn as_diagram(&mut self, function: Function, arguments: &[&Value]) -> Option<Value> {
        if let (Function::Select, &[test, yes, no]) = (function, arguments) {
            let operands = [self.as_node(test)?, self.as_node(yes)?, self.as_node(no)?];
            let chosen = self.diagrams.combine(Rule::Choose, operands)?;
            return self.diagrams.is_simple(chosen).then(|| self.as_value(chosen));
        }
        let mut unknowns = Vec::new();
        let mut leave_gap = |part: &Value| match *part {
            Value::Card(card) if let Card::Known(face) = self.read_whole(card) => Ok(Value::Face(face)),
            _ => {
                unknowns.push(part.clone());
                Ok(GAP)
            }
        };
        let pattern: Vec<Value> =
            arguments.iter().map(|it| it.map_cards(&mut leave_gap)).collect::<Result<_, _>>().ok()?;
        let node = match unknowns[..] {
            [] => return function.apply(&pattern.iter().collect::<Vec<_>>()).ok(),
            [Value::Card(card)] if let Card::At(place) = self.now.cards[card as usize] => {
                let table = self.table_of_faces(|face| {
                    let filled = pattern.iter().map(|argument| argument.map_cards(&mut |_| Ok(face.clone())));
                    function.apply(&filled.collect::<Result<Vec<_>, _>>().ok()?.iter().collect::<Vec<_>>()).ok()
                })?;
                self.answer_at(&table, place)?
            }
            _ if unknowns.len() > self.most_operands => return None,
            _ => {
                let mut operands: Vec<Node> = unknowns.iter().map(|it| self.as_node(it)).collect::<Option<_>>()?;
                while operands.len() > 3 {
                    let gathered = self.diagrams.combine(Rule::Gather, [operands[0], operands[1], NOTHING])?;
                    operands.splice(..2, [gathered]);
                }
                operands.resize(3, NOTHING);
                self.diagrams.combine(Rule::Apply(function, pattern), [operands[0], operands[1], operands[2]])?
            }
        };
        if self.diagrams.is_simple(node) { Some(self.as_value(node)) } else { self.as_list(node) }
    }

    /// The runner must know a list when it has one, so each item gets a diagram of its own.
    fn as_list(&mut self, node: Node) -> Option<Value> {
        let leaves = self.diagrams.leaves_of(node)?;
        let lists = leaves.iter().map(|&leaf| Some(self.diagrams.value(leaf)?.as_list().ok()?.to_vec()));
        let longest = lists.collect::<Option<Vec<_>>>()?.into_iter().max_by_key(Vec::len)?;
        let mut items = Vec::new();
        for (index, filler) in longest.into_iter().enumerate() {
            let mut item_or =
                |otherwise| self.diagrams.combine(Rule::ItemOr(index, otherwise), [node, NOTHING, NOTHING]);
            // No item is a pile, so one marks those that are absent.
            let (value, marked) = (item_or(filler)?, item_or(Value::Pile(0))?);
            let pattern = [GAP, Value::Pile(0)].map(|value| Value::list([value]).ok());
            let is_present = Rule::Apply(Function::NotEqual, pattern.into_iter().collect::<Option<_>>()?);
            self.diagrams.is_simple(value).then_some(())?;
            let is_present = self.diagrams.combine(is_present, [marked, NOTHING, NOTHING])?;
            items.push(Item { is_present: self.as_value(is_present), value: self.as_value(value) });
        }
        if items.iter().all(|item| item.is_present == Value::Bool(true)) {
            return Value::list(items.into_iter().map(|item| item.value)).ok();
        }
        self.keep_filtered(Filtered { items, is_sorted: false }).ok()
    }

    fn position(&mut self, wanted: &Value, items: &[Value]) -> Result<Value, Halt> {
        for (item, position) in items.iter().zip(1..) {
            let is_here = self.apply(Function::Equal, &[wanted, item])?;
            if self.look(&is_here)?.as_bool()? {
                return Ok(Value::Int(position));
            }
        }
        Err(Failure::Absent.into())
    }
}

impl Algebra for Interleavings<'_> {
    const PUTS_OFF_CLAIMS: bool = false;

    fn look(&mut self, value: &Value) -> Result<Value, Halt> {
        self.wanted = None;
        if !matches!(value, Value::Card(_) | Value::Deferred(..)) {
            return Ok(value.clone());
        }
        let node = self.as_node(value).ok_or(Halt::Look)?;
        match self.possible_leaves(node).ok_or(Halt::Look)? {
            leaves if leaves.len() == 1 => Ok(self.as_value(leaves[0])),
            leaves => {
                self.wanted = Some((node, leaves));
                Err(Halt::Look)
            }
        }
    }

    fn apply(&mut self, function: Function, arguments: &[&Value]) -> Result<Value, Halt> {
        let is_carried = |value: &&Value| function.keeps_cards() && value.has_cards() && !value.is_deferred();
        let known = match (function, arguments) {
            _ if !function.looks_at(arguments) => return function.apply(arguments),
            (_, &[&Value::Card(card)]) if let Some(field) = FIELDS.iter().position(|&field| field == function) => {
                self.interest.fields[field] |= !InterleavingBreakage::ForgetsAField.is_on();
                match self.now.cards[card as usize] {
                    Card::Known(face) => return function.apply(&[&Value::Face(face)]),
                    Card::At(place) => self.field_at(function, place).map(|node| self.as_value(node)),
                }
            }
            (Function::Position, &[wanted, Value::List(items)]) if items.len() > self.most_operands => {
                return self.position(wanted, items);
            }
            _ if arguments.iter().any(is_carried) => None,
            _ => self.as_diagram(function, arguments),
        };
        if let Some(value) = known {
            return Ok(value);
        }
        let mut unknowns = 0;
        arguments.iter().filter(|it| !is_carried(it)).for_each(|it| for_each_leaf(it, &mut |_| unknowns += 1));
        if unknowns > self.most_operands && self.now.riffle.is_some() {
            self.wanted = None;
            return Err(Halt::Look);
        }
        let mut seen = |value: &&Value| match is_carried(value) {
            true => Ok((*value).clone()),
            false => value.map_cards(&mut |part| self.look(part)),
        };
        let seen: Vec<Value> = arguments.iter().map(&mut seen).collect::<Result<_, _>>()?;
        function.apply(&seen.iter().collect::<Vec<_>>())
    }

    fn opposite(&mut self, truth: &Value) -> Value {
        self.as_diagram(Function::Not, &[truth]).unwrap_or_else(|| {
            // The runner is stopped before its next step.
            self.diagrams.give_up();
            truth.clone()
        })
    }

    fn are_faces_distinct(&self) -> bool {
        // A card from before the riffle is also one of those after it.
        false
    }

    fn keep_filtered(&mut self, list: Filtered) -> Result<Value, Halt> {
        self.work += list.items.len();
        self.lists.push(list.into());
        Ok(Value::Deferred(FILTERED, self.lists.len() as u32 - 1))
    }

    fn filtered(&self, value: &Value) -> Option<Rc<Filtered>> {
        if let Value::Deferred(FILTERED, index) = *value { Some(self.lists[index as usize].clone()) } else { None }
    }

    fn has_filtered(&self) -> bool {
        !self.lists.is_empty()
    }

    fn take_work(&mut self) -> usize {
        if self.diagrams.is_spent() { usize::MAX / 2 } else { std::mem::take(&mut self.work) }
    }
}
