//! The program that all fillings share: each hole is a marked choice, and claims are checked as early as can be.

use std::sync::Arc;

use elmsley_core::budget::Budget;
use elmsley_core::source::Span;
use elmsley_lang::checked::{
    Actor, Binding, Block, Claim, ClaimPart, Comprehension, Determination, Effects, Exhibits, Expr, ExprKind, Sequence,
    Statement, StatementKind, Tree, Type, Variable, VariableId,
};
use elmsley_lang::holes::{Mark, Outline, is_hole, mark_at};
use elmsley_lang::lower::{Lowering, lower};
use elmsley_lang::program::{Fold, Function, Op, Program, Value};
use elmsley_prove::Flow;

use crate::sabotage::{Breakage, Switches};

pub(crate) struct Marked {
    pub program: Arc<Program>,
    pub flow: Flow,
    /// For each step, the decision that it reads.
    pub marks: Vec<Option<Mark>>,
    /// For each mark, the first and the last step that read it.
    reads: Vec<Option<(usize, usize)>>,
    /// The step of `claim determines(…)`, which is a choice with the one option `[SEEN, SECRET]`.
    pub determination: Option<usize>,
    /// A filling holds if all its runs here do. Otherwise they can only rule it out.
    pub is_whole_test: bool,
    pub switches: Switches,
}

impl Marked {
    pub fn new(outline: &Outline, must_be_fair: bool, switches: Switches, budget: &Budget) -> Option<Marked> {
        if !outline.is_faithful {
            return None;
        }
        let mut tree = outline.tree.clone();
        let mut is_whole_test = !must_be_fair || !may_peek(&tree.body);
        let mut body = decided_late(std::mem::take(&mut tree.body), &tree);
        let mut compared = None;
        for index in 0..body.len() {
            let may_be_dropped = body[index + 1..].iter().any(|later| later.effects.contains(Effects::ASSUMES));
            let statement = &mut body[index];
            match statement.kind.clone() {
                StatementKind::Report { value, .. } => statement.kind = unused(value, &mut tree),
                StatementKind::Determines(claim) => {
                    is_whole_test &= !may_be_dropped;
                    compared = (!may_be_dropped).then_some(claim.condition);
                    statement.kind = as_choice(*claim, &mut tree);
                }
                _ => {}
            }
        }
        split_claims(&mut body);
        tree.body = body;
        tree.infer();
        let program = Arc::new(lower(&Arc::new(tree), Lowering::default()));
        let marks = Vec::from_iter((0..program.ops.len()).map(|pc| mark_at(&program, pc)));
        let mut reads = vec![None; marks.iter().flatten().max().map_or(0, |last| last + 1)];
        for (pc, mark) in marks.iter().enumerate().filter_map(|(pc, mark)| Some((pc, (*mark)?))) {
            reads[mark].get_or_insert((pc, pc)).1 = pc;
        }
        let is_compared =
            |&pc: &usize| matches!(program.ops[pc], Op::Choose { .. }) && Some(program.spans[pc]) == compared;
        let (determination, flow) = ((0..marks.len()).find(is_compared), Flow::of(&program, budget).ok()?);
        Some(Marked { program, flow, marks, reads, determination, is_whole_test, switches })
    }

    pub fn first_read(&self, mark: Mark) -> Option<usize> {
        Some((*self.reads.get(mark)?)?.0)
    }

    /// Whether a run that can still come to the step at `pc` may read this decision.
    pub fn is_read_from(&self, mark: Mark, pc: usize) -> bool {
        self.reads.get(mark).copied().flatten().is_some_and(|(_, last)| last >= pc)
            && !self.switches.is_on(Breakage::ForgetsDecisions)
    }

    /// A run cannot be put aside in the middle of an `inverse` block.
    pub fn has_hole_in_inverse(&self) -> bool {
        self.marks.iter().enumerate().any(|(pc, mark)| mark.is_some() && self.flow.in_inverse(pc))
    }
}

/// False only if the performer reads nothing but answers.
fn may_peek(block: &[Statement]) -> bool {
    const READS: Effects =
        Effects::READS_FACE.union(Effects::READS_SIDE).union(Effects::READS_PILE).union(Effects::READS_SIZE);
    block.iter().filter(|statement| statement.actor == Actor::Performer).any(|statement| {
        let mut reads = false;
        statement.for_each_operand(&mut |operand| reads |= operand.effects.intersects(READS));
        let inner = statement.blocks();
        reads || inner.is_empty() && statement.effects.intersects(READS) || inner.into_iter().any(|it| may_peek(it))
    })
}

/// Moves each `let x = ?? …` down to the first statement that uses it, so that it is not decided before it matters.
fn decided_late(body: Block, tree: &Tree) -> Block {
    let (mut moved, mut waiting) = (Block::new(), Vec::<(VariableId, Statement)>::new());
    for statement in body {
        if let StatementKind::Let(Binding { variable, value }) = &statement.kind
            && !tree.variable(*variable).is_assigned
            && is_hole(&tree.source, value.span)
            && matches!(&value.kind, ExprKind::Apply(Function::Item { .. }, operands) if operands[0].as_constant().is_some())
        {
            waiting.push((*variable, statement));
            continue;
        }
        let mut used = Vec::new();
        statement.walk(&mut |inner| {
            inner.for_each_operand(&mut |operand| operand.walk(&mut |part| used.extend(part.as_variable())));
        });
        moved.extend(waiting.extract_if(.., |(variable, _)| used.contains(variable)).map(|(_, needed)| needed));
        moved.push(statement);
    }
    moved
}

/// The value is still worked out, since that may fail, but no face in it is looked at.
fn unused(value: Expr, tree: &mut Tree) -> StatementKind {
    tree.variables.push(Variable { name: "".into(), is_secret: true, is_assigned: false });
    StatementKind::Let(Binding { variable: VariableId(tree.variables.len() as u32 - 1), value })
}

fn as_choice(Determination { label, condition, seen, secret }: Determination, tree: &mut Tree) -> StatementKind {
    let list = |items| Expr::new(ExprKind::Apply(Function::ListOf, items), Type::list(Type::Mixed), condition);
    let among = Sequence::Items(list(vec![list(vec![seen, secret])])).into();
    let choice = Expr::new(ExprKind::Choose { among, is_secret: true }, Type::Mixed, condition);
    let body = [unused(choice, tree), met(label, condition)].map(|kind| about(kind, condition));
    StatementKind::Call { bindings: Vec::new(), body: body.into() }
}

fn about(kind: StatementKind, span: Span) -> Statement {
    Statement::new(kind, span, Actor::Nobody)
}

fn claim_of(label: Vec<Expr>, condition: Expr) -> StatementKind {
    let span = condition.span;
    StatementKind::Claim(Claim {
        label,
        condition: span,
        parts: vec![ClaimPart { condition, exhibits: Exhibits::Names(Vec::new()) }],
    })
}

fn met(label: Vec<Expr>, span: Span) -> StatementKind {
    claim_of(label, Expr::constant(Value::Bool(true), span))
}

/// `claim all(…)` becomes a loop of claims, so that a run fails at the first false item and looks no further.
fn split_claims(block: &mut Block) {
    for statement in block {
        statement.blocks_mut().into_iter().for_each(split_claims);
        if let StatementKind::Claim(claim) = &statement.kind {
            let mut body = vec![about(met(claim.label.clone(), claim.condition), statement.span)];
            claim.parts.iter().for_each(|part| require(&part.condition, true, &mut body));
            statement.kind = StatementKind::Call { bindings: Vec::new(), body };
        }
    }
}

/// Adds statements that fail just when the condition is not `truth`.
fn require(condition: &Expr, truth: bool, block: &mut Block) {
    let span = condition.span;
    match (&condition.kind, truth) {
        (ExprKind::And(sides), true) | (ExprKind::Or(sides), false) => {
            sides.iter().for_each(|side| require(side, truth, block));
        }
        (ExprKind::Apply(Function::Not, operand), _) => require(&operand[0], !truth, block),
        (ExprKind::Fold(Fold::All, items), true) | (ExprKind::Fold(Fold::Any, items), false) => {
            block.extend(for_each(items, truth));
        }
        (ExprKind::Apply(Function::Equal, sides), true)
            if let (ExprKind::Fold(Fold::Count, items), Some(Value::Int(0))) =
                (&sides[0].kind, sides[1].as_constant()) =>
        {
            block.extend(for_each(items, false));
        }
        (ExprKind::Call(call), _) => {
            let mut body = Block::new();
            require(&call.1, truth, &mut body);
            block.push(about(StatementKind::Call { bindings: call.0.clone(), body }, span));
        }
        (_, true) => block.push(about(claim_of(Vec::new(), condition.clone()), span)),
        (_, false) => {
            let denied = Expr::new(ExprKind::Apply(Function::Not, vec![condition.clone()]), Type::Bool, span);
            block.push(about(claim_of(Vec::new(), denied), span));
        }
    }
}

fn for_each(Comprehension { clauses, item }: &Comprehension, truth: bool) -> Block {
    let mut body = Block::new();
    require(item, truth, &mut body);
    for clause in clauses.iter().rev() {
        if let Some(filter) = &clause.filter {
            let branches = vec![(filter.clone(), body)];
            body = vec![about(StatementKind::If { branches, otherwise: Block::new() }, item.span)];
        }
        let each = StatementKind::For { item: clause.variable, over: clause.over.clone().into(), body };
        body = vec![about(each, item.span)];
    }
    body
}
