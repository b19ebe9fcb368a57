//! The program with an `ask` round all that the performer reads, so that the plain player tells of each reading.

use std::sync::Arc;

use elmsley_core::source::Span;
use elmsley_lang::checked::{
    Actor, Binding, Block, Expr, ExprKind, Selection, Statement, StatementKind, Tree, Variable, VariableId,
};
use elmsley_lang::lower::{Lowering, lower};
use elmsley_lang::program::{Act, Function, Program, Value};

use crate::fair::readings::{Reading, is_the_performers, may_be_physical, reading_in, selections_mut};

/// What an `ask` of the marked program stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    /// One of the program's own, which the performer hears or does not.
    Answer {
        is_heard: bool,
    },
    Glimpse,
    /// Cards that the reading with this mark is about to read.
    Operand(usize),
    /// The result of a reading.
    Result(Reading, Span),
    /// A card that the performer is about to pick up.
    Handled(Span),
    SpectatorStarts,
    SpectatorEnds(Span),
}

/// Its runs make the same decisions as those of the program itself, and have the same beats but for the new marks.
pub(super) struct Marked {
    pub program: Arc<Program>,
    pub marks: Vec<Mark>,
}

impl Marked {
    pub fn of(program: &Program) -> Marked {
        let mut tree = Tree::clone(&program.tree);
        let spare = VariableId(tree.variables.len() as u32);
        tree.variables.push(Variable { name: "".into(), is_secret: false, is_assigned: false });
        let mut marker = Marker { tree: &program.tree, marks: Vec::new(), spare };
        marker.block(&mut tree.body);
        tree.infer();
        Marked { program: lower(&tree.into(), Lowering::default()).into(), marks: marker.marks }
    }

    /// The index of the mark of the `ask` at this step. It stands where the place of the question would.
    pub fn at(&self, step: usize) -> Option<usize> {
        if let Act::Ask(ask) = self.program.act(step) { Some(ask.question.range().start) } else { None }
    }
}

struct Marker<'t> {
    tree: &'t Tree,
    marks: Vec<Mark>,
    spare: VariableId,
}

impl Marker<'_> {
    fn add(&mut self, mark: Mark) -> Span {
        self.marks.push(mark);
        Span::new(self.marks.len() - 1..self.marks.len() - 1)
    }

    fn wrap(&mut self, expression: &mut Expr, mark: Mark) {
        let (ty, span) = (expression.ty.clone(), expression.span);
        let inner = std::mem::replace(expression, Expr::constant(Value::Int(0), span));
        *expression = Expr::new(ExprKind::Ask(inner.into(), self.add(mark)), ty, span);
    }

    fn alone(&mut self, mark: Mark, span: Span) -> Statement {
        let mut value = Expr::constant(Value::Int(0), span);
        self.wrap(&mut value, mark);
        Statement::new(StatementKind::Let(Binding { variable: self.spare, value }), span, Actor::Nobody)
    }

    fn block(&mut self, block: &mut Block) {
        for mut statement in std::mem::take(block) {
            self.statement(&mut statement);
            if let (StatementKind::Spectator(_), span) = (&statement.kind, statement.span) {
                let [starts, ends] = [Mark::SpectatorStarts, Mark::SpectatorEnds(span)].map(|it| self.alone(it, span));
                block.extend([starts, statement, ends]);
            } else {
                block.push(statement);
            }
        }
    }

    fn statement(&mut self, statement: &mut Statement) {
        let is_performer = is_the_performers(statement, self.tree);
        statement.for_each_operand_mut(&mut |operand| self.expression(operand, is_performer));
        statement.blocks_mut().into_iter().for_each(|block| self.block(block));
        match &mut statement.kind {
            _ if !is_performer => {}
            StatementKind::Say(parts) => {
                for part in parts.iter_mut().filter(|part| may_be_physical(part)) {
                    self.wrap(part, Mark::Operand(self.marks.len() + 1));
                    self.wrap(part, Mark::Result(Reading::Face, part.span));
                }
            }
            StatementKind::Glimpse(cards) => {
                self.wrap(cards, Mark::Handled(cards.span));
                self.wrap(cards, Mark::Glimpse);
            }
            StatementKind::Move(a_move) => {
                for selection in selections_mut(a_move) {
                    if let Selection::Card(card) = selection {
                        self.wrap(card, Mark::Handled(card.span));
                    }
                }
            }
            _ => {}
        }
    }

    fn expression(&mut self, expression: &mut Expr, is_performer: bool) {
        let reading = reading_in(expression).filter(|_| is_performer);
        let is_question = matches!(expression.kind, ExprKind::Ask(..));
        expression.for_each_operand_mut(&mut |operand| self.expression(operand, is_performer && !is_question));
        match &mut expression.kind {
            ExprKind::Ask(_, question) => *question = self.add(Mark::Answer { is_heard: is_performer }),
            ExprKind::Choose { is_secret, .. } => *is_secret |= !is_performer,
            _ => {}
        }
        let Some(mut reading) = reading else { return };
        if let ExprKind::Apply(Function::Position | Function::Contains, sides) = &expression.kind
            && may_be_physical(&sides[1])
        {
            reading = Reading::Place;
        }
        let mut physical = 0;
        expression.for_each_operand(&mut |operand| physical += usize::from(may_be_physical(operand)));
        let result = self.marks.len() + physical;
        expression.for_each_operand_mut(&mut |operand| {
            if may_be_physical(operand) {
                self.wrap(operand, Mark::Operand(result));
            }
        });
        self.wrap(expression, Mark::Result(reading, expression.span));
    }
}
