//! The program whose only holes are orders, and all the cards that it makes.

use std::ops::Range;
use std::sync::Arc;

use elmsley_core::cards::Face;
use elmsley_core::source::{Diagnostic, Source};
use elmsley_lang::checked::{Expr, StatementKind};
use elmsley_lang::compile::Parsed;
use elmsley_lang::holes::Outline;
use elmsley_lang::program::{Op, Value};

use crate::marked::Marked;
use crate::problem::{Problem, orders_in};
use crate::runs::{Knowledge, Questions};
use crate::sabotage::Breakage;

const MOST_CARDS: i64 = 20_000;

/// Places and cards are both numbered in the order of their making. A card's kind is its place.
pub(super) struct Layout {
    /// `None` if other cards are made that are not known in advance. Each order must then be proved.
    pub marked: Option<Marked>,
    pub faces: Vec<Face>,
    /// The places of each hole.
    pub holes: Vec<Range<usize>>,
    /// For each step that makes cards, their places.
    made: Vec<(usize, Range<usize>)>,
}

impl Layout {
    pub fn new(problem: &Problem, text: &str) -> Result<Layout, Diagnostic> {
        let source = Source::new(problem.source.name(), text);
        let outline = Parsed::new(&source)?.with_caps(problem.budget.caps()).outline(problem.settings)?;
        Ok(Layout::with_runs(problem, &outline).unwrap_or_else(|| {
            let mut layout = Layout { marked: None, faces: Vec::new(), holes: Vec::new(), made: Vec::new() };
            layout.holes = orders_in(&outline.holes).map(|(_, cards)| layout.add(cards)).collect();
            layout
        }))
    }

    fn with_runs(problem: &Problem, outline: &Outline) -> Option<Layout> {
        let marked = Marked::new(outline, problem.wanted.fair, problem.switches, problem.budget)?;
        let mut layout = Layout { marked: None, faces: Vec::new(), holes: Vec::new(), made: Vec::new() };
        let ops = &marked.program.ops;
        let mut steps = (0..ops.len()).filter(|&pc| matches!(ops[pc], Op::Create { .. }));
        for statement in &outline.tree.body {
            let StatementKind::Create { faces, numbered, .. } = &statement.kind else { continue };
            let places = layout.add(&known_faces(faces, *numbered)?);
            layout.holes.extend(orders_in(&outline.holes).find(|hole| hole.0 == faces.span).map(|_| places.clone()));
            layout.made.push((steps.next()?, places));
        }
        Some(Layout { marked: Some(marked), ..layout })
    }

    fn add(&mut self, cards: &[Face]) -> Range<usize> {
        self.faces.extend(cards);
        self.faces.len() - cards.len()..self.faces.len()
    }

    pub fn is_broken(&self, breakage: Breakage) -> bool {
        self.marked.as_ref().is_some_and(|marked| marked.switches.is_on(breakage))
    }

    pub fn made_at(&self, pc: usize) -> Range<usize> {
        self.made.iter().find(|made| made.0 == pc).map_or(0..0, |made| made.1.clone())
    }

    pub fn hole_of(&self, place: usize) -> Option<&Range<usize>> {
        self.holes.iter().find(|hole| hole.contains(&place))
    }

    /// A place in a hole may have any of its cards, and any other has its own.
    pub fn first_knowledge(&self) -> Knowledge {
        let mut kinds = Vec::from_iter((0..self.faces.len() as u32).map(|card| Arc::from([card])));
        for hole in &self.holes {
            kinds[hole.clone()].fill((hole.start as u32..hole.end as u32).collect());
        }
        Knowledge { questions: Questions::new(self.faces.clone()), kinds }
    }
}

fn known_faces(faces: &Expr, numbered: bool) -> Option<Vec<Face>> {
    match faces.as_constant()? {
        &Value::Int(count @ 0..=MOST_CARDS) if numbered => Some((1..=count as u32).map(Face::numbered).collect()),
        Value::List(items) if !numbered => items.iter().map(|item| item.as_face().ok()).collect(),
        _ => None,
    }
}
