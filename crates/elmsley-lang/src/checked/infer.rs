//! Works out effects, and takes back each type that cannot be relied on.
//!
//! Checking gives a variable the type that it has at that point of the text. In a loop, an assignment further down may
//! have given it another by then, and so too everything that is made from it.

use super::{
    Binding, Effects, Expr, ExprKind, Move, Selection, Sequence, Statement, StatementKind, Tree, Type, VariableId,
};
use crate::program::{Function, Value};

/// Doubt goes back one assignment in each pass. After this many, every variable that is assigned is doubted.
const MOST_PASSES: usize = 6;

#[derive(Clone, Default)]
struct Facts {
    /// The type that it is first given.
    ty: Option<Type>,
    is_doubted: bool,
    is_small: bool,
}

#[derive(Clone, Copy, Default)]
struct Inferred {
    is_doubted: bool,
    /// A number too small for a sum of two to overflow.
    is_small: bool,
}

struct Inference<'t> {
    variables: &'t [super::Variable],
    facts: Vec<Facts>,
    has_numbered_cards: bool,
    has_new_doubts: bool,
}

impl Tree {
    /// Brings effects and types up to date. Call it after a rewrite.
    pub fn infer(&mut self) {
        let facts = vec![Facts::default(); self.variables.len()];
        let has_numbered_cards = self.has_numbered_cards;
        let mut inference = Inference { variables: &self.variables, facts, has_numbered_cards, has_new_doubts: false };
        for pass in 1.. {
            self.effects = inference.block(&mut self.body);
            if !std::mem::take(&mut inference.has_new_doubts) {
                break;
            }
            if pass == MOST_PASSES {
                inference
                    .facts
                    .iter_mut()
                    .zip(&self.variables)
                    .for_each(|(facts, it)| facts.is_doubted |= it.is_assigned);
            }
        }
    }
}

impl Inference<'_> {
    fn block(&mut self, block: &mut [Statement]) -> Effects {
        block.iter_mut().fold(Effects::empty(), |all, statement| all | self.statement(statement))
    }

    fn statement(&mut self, statement: &mut Statement) -> Effects {
        let mut effects = own_effects(&statement.kind);
        match &mut statement.kind {
            StatementKind::Let(binding) | StatementKind::With(binding, _) => self.bind(binding),
            StatementKind::Call { bindings, .. } => bindings.iter_mut().for_each(|binding| self.bind(binding)),
            StatementKind::For { item, over, .. } => effects |= self.go_through(*item, over),
            StatementKind::Assign { variable, path, value } => {
                for step in path.iter_mut() {
                    self.expression(&mut step.number);
                }
                let is_doubted = self.expression(value).is_doubted;
                let given = path.iter().fold(value.ty.clone(), |ty, _| Type::list(ty));
                let facts = &mut self.facts[variable.index()];
                let widens = facts.ty.as_ref().is_none_or(|ty| ty.join(&given) != *ty);
                if (is_doubted || widens) && !facts.is_doubted {
                    (facts.is_doubted, self.has_new_doubts) = (true, true);
                }
            }
            _ => statement.for_each_operand_mut(&mut |operand| {
                self.expression(operand);
            }),
        }
        // A survey's looks are on side branches, which no run takes.
        if !matches!(statement.kind, StatementKind::Observe(_)) {
            statement.for_each_operand(&mut |operand| effects |= operand.effects);
        }
        statement.effects = statement.blocks_mut().into_iter().fold(effects, |all, block| all | self.block(block));
        statement.effects
    }

    fn bind(&mut self, Binding { variable, value }: &mut Binding) {
        let inferred = self.expression(value);
        self.give(*variable, value.ty.clone(), inferred);
    }

    fn give(&mut self, variable: VariableId, ty: Type, inferred: Inferred) {
        let facts = &mut self.facts[variable.index()];
        facts.ty = Some(ty);
        facts.is_doubted |= inferred.is_doubted;
        facts.is_small = inferred.is_small && !self.variables[variable.index()].is_assigned;
    }

    /// Gives `item` each item in turn, and tells the effects of that alone.
    fn go_through(&mut self, item: VariableId, over: &mut Sequence) -> Effects {
        let (ty, is_doubted) = self.item_of(over);
        self.give(item, ty, Inferred { is_doubted, is_small: false });
        match over {
            Sequence::Items(items) if items.ty == Type::Pile => Effects::READS_PILE | Effects::READS_SIZE,
            Sequence::Items(items) if matches!(items.ty, Type::List(_)) => Effects::empty(),
            Sequence::Numbers { first, last, .. } if first.ty == Type::Int && is_small_constant(last) => {
                Effects::empty()
            }
            _ => Effects::MAY_FAIL,
        }
    }

    /// The type of the items, and whether it is doubted.
    fn item_of(&mut self, sequence: &mut Sequence) -> (Type, bool) {
        let mut is_doubted = false;
        sequence.for_each_operand_mut(&mut |operand| is_doubted |= self.expression(operand).is_doubted);
        match sequence {
            Sequence::Numbers { .. } => (Type::Int, false),
            Sequence::Items(items) => (items.ty.item(items.span).unwrap_or(Type::Mixed), is_doubted),
        }
    }

    fn expression(&mut self, expression: &mut Expr) -> Inferred {
        let (mut effects, inferred) = self.own(expression);
        expression.for_each_operand(&mut |operand| effects |= operand.effects);
        expression.effects = effects;
        // No variable that is assigned holds piles, so where a pile is meant is never in doubt.
        if inferred.is_doubted && !expression.ty.holds_piles() {
            expression.ty = Type::Mixed;
        }
        inferred
    }

    /// Infers the operands, and tells what the expression adds to them.
    fn own(&mut self, expression: &mut Expr) -> (Effects, Inferred) {
        let doubting = |is_doubted| Inferred { is_doubted, is_small: false };
        let is_small = is_small_constant(expression);
        match &mut expression.kind {
            ExprKind::Constant(_) => (Effects::empty(), Inferred { is_doubted: false, is_small }),
            ExprKind::Variable(variable) => {
                let Facts { is_doubted, is_small, .. } = self.facts[variable.index()];
                (Effects::empty(), Inferred { is_doubted, is_small })
            }
            ExprKind::Apply(function, arguments) => self.application(*function, arguments),
            ExprKind::Call(call) => {
                call.0.iter_mut().for_each(|binding| self.bind(binding));
                (Effects::empty(), self.expression(&mut call.1))
            }
            ExprKind::Collect(comprehension) => {
                let (effects, item) = self.comprehension(comprehension);
                (effects | Effects::MAY_FAIL, doubting(item.is_doubted))
            }
            ExprKind::Fold(fold, comprehension) => {
                let (effects, _) = self.comprehension(comprehension);
                let may_fail = *fold == crate::program::Fold::Sum || comprehension.item.ty != Type::Bool;
                (effects | failing(may_fail), doubting(false))
            }
            ExprKind::Choose { among, is_secret } => {
                let (_, is_doubted) = self.item_of(among);
                let mut effects = Effects::CHOOSES | Effects::MAY_FAIL;
                effects.set(Effects::CHOOSES_IN_SECRET, *is_secret);
                let is_of_pile = matches!(&**among, Sequence::Items(items) if items.ty == Type::Pile);
                effects.set(Effects::READS_PILE | Effects::READS_SIZE, is_of_pile);
                (effects, doubting(is_doubted))
            }
            ExprKind::If(parts) => {
                let [_, yes, no] = parts.each_mut().map(|part| self.expression(part));
                (failing(parts[0].ty != Type::Bool), doubting(yes.is_doubted || no.is_doubted))
            }
            ExprKind::Read(inner) => {
                let is_doubted = self.expression(inner).is_doubted;
                (Effects::READS_PILE | Effects::READS_SIZE | Effects::MAY_FAIL, doubting(is_doubted))
            }
            ExprKind::Ask(question, _) => (Effects::ASKS, self.expression(question)),
            _ => {
                let mut is_typed = true;
                expression.for_each_operand_mut(&mut |operand| {
                    is_typed &= !self.expression(operand).is_doubted && !operand.ty.is_vague();
                });
                let effects = match expression.kind {
                    ExprKind::PileSize(_) => Effects::READS_SIZE,
                    ExprKind::IsUp(_) => Effects::READS_SIDE | Effects::MAY_FAIL,
                    ExprKind::And(_) | ExprKind::Or(_) => Effects::empty(),
                    _ => Effects::READS_PILE | Effects::READS_SIZE | Effects::MAY_FAIL,
                };
                (effects | failing(!is_typed), doubting(false))
            }
        }
    }

    fn comprehension(&mut self, comprehension: &mut super::Comprehension) -> (Effects, Inferred) {
        let mut effects = Effects::empty();
        for clause in &mut comprehension.clauses {
            effects |= self.go_through(clause.variable, &mut clause.over);
            if let Some(filter) = &mut clause.filter {
                self.expression(filter);
                effects |= failing(filter.ty != Type::Bool);
            }
        }
        (effects, self.expression(&mut comprehension.item))
    }

    fn application(&mut self, function: Function, arguments: &mut [Expr]) -> (Effects, Inferred) {
        use Function::*;
        let (mut is_any_doubted, mut are_small, mut is_last_small) = (false, true, false);
        let mut is_first_doubted = None;
        for argument in arguments.iter_mut() {
            let inferred = self.expression(argument);
            is_first_doubted.get_or_insert(inferred.is_doubted);
            is_any_doubted |= inferred.is_doubted;
            (are_small, is_last_small) = (are_small && inferred.is_small, inferred.is_small);
        }
        let is_typed = !is_any_doubted && arguments.iter().all(|argument| !argument.ty.innermost().is_vague());
        let is_safe = match function {
            ValueOf | RankOf | NameOf | Not | And | Or | Select | Between | Contains | Size | Reversed => true,
            Equal | NotEqual | Less | AtMost | Greater | AtLeast | Sorted | Distinct => true,
            SuitOf | ColourOf | MateOf => !self.has_numbered_cards,
            Smallest | Largest => arguments.len() > 1,
            Add | Subtract => are_small,
            Divide | Remainder => matches!(arguments[1].as_constant(), Some(Value::Int(1..))),
            _ => false,
        };
        let mut effects = failing(!(is_typed && is_safe));
        let is_physical = |argument: &Expr| argument.ty.may_hold_cards() && argument.as_constant().is_none();
        effects.set(Effects::READS_FACE, !function.keeps_cards() && arguments.iter().any(is_physical));
        let passes_types_on = match function {
            Add => arguments.iter().all(|argument| argument.ty != Type::Int),
            Size => false,
            Item { .. } | Slice { .. } => is_first_doubted == Some(true),
            _ => function.keeps_cards() || matches!(function, Sorted | Distinct),
        };
        let is_small = function == ValueOf || function == Remainder && is_last_small;
        (effects, Inferred { is_doubted: is_any_doubted && passes_types_on, is_small })
    }
}

fn is_small_constant(expression: &Expr) -> bool {
    matches!(expression.as_constant(), Some(Value::Int(number)) if number.unsigned_abs() < 1 << 32)
}

fn failing(may_fail: bool) -> Effects {
    if may_fail { Effects::MAY_FAIL } else { Effects::empty() }
}

/// What a statement does besides working out its operands and doing its blocks.
fn own_effects(kind: &StatementKind) -> Effects {
    match kind {
        StatementKind::Let(_) | StatementKind::Call { .. } | StatementKind::For { .. } => Effects::empty(),
        StatementKind::With(..) | StatementKind::Spectator(_) | StatementKind::Observe(_) => Effects::empty(),
        StatementKind::Declare { .. } | StatementKind::Create { .. } => Effects::CREATES | Effects::MAY_FAIL,
        StatementKind::Assign { path, .. } => Effects::ASSIGNS | failing(!path.is_empty()),
        StatementKind::If { branches, .. } => failing(branches.iter().any(|(test, _)| test.ty != Type::Bool)),
        StatementKind::While(test, _) => Effects::LOOPS_WHILE | failing(test.ty != Type::Bool),
        StatementKind::Repeat(count, _) => failing(!is_small_constant(count)),
        StatementKind::RepeatAny(_) => Effects::REPEATS_FREELY,
        StatementKind::Inverse(_) => Effects::INVERTS | Effects::MOVES | Effects::MAY_FAIL,
        StatementKind::Say(_) => Effects::SAYS,
        StatementKind::Assume(test) => Effects::ASSUMES | failing(test.ty != Type::Bool),
        StatementKind::Claim(_) => Effects::CLAIMS | Effects::MAY_FAIL,
        StatementKind::Determines(_) => Effects::CLAIMS | Effects::DETERMINES | Effects::READS_FACE,
        StatementKind::Glimpse(_) => Effects::GLIMPSES,
        StatementKind::Report { value, .. } if value.ty.may_hold_cards() => Effects::REPORTS | Effects::READS_FACE,
        StatementKind::Report { .. } => Effects::REPORTS,
        StatementKind::Move(a_move) => Effects::MAY_FAIL | effects_of_move(a_move),
    }
}

fn effects_of_move(a_move: &Move) -> Effects {
    let finding = |cards: &Selection| {
        if matches!(cards, Selection::Card(_)) { Effects::READS_PILE | Effects::READS_FACE } else { Effects::empty() }
    };
    match a_move {
        Move::Deal { face_up: Some(_), .. } => Effects::MOVES | Effects::LAYS,
        Move::Deal { .. } | Move::Gather { .. } | Move::Rearrange { .. } => Effects::MOVES,
        Move::Put { cards, .. } => Effects::MOVES | finding(cards),
        Move::Turn { cards, order, faces } => {
            let mut effects = finding(cards);
            effects.set(Effects::MOVES, *order);
            effects.set(Effects::TURNS, *faces);
            effects
        }
        Move::Swap(sides) => Effects::MOVES | finding(&sides[0]) | finding(&sides[1]),
        Move::Shuffle(cards) => Effects::MOVES | Effects::SHUFFLES | finding(cards),
        Move::Riffle { .. } => Effects::MOVES | Effects::RIFFLES,
    }
}
