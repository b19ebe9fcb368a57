//! The parts of a program from which measures are made: its piles, its names, its claims, and what it reads of cards.

use elmsley_core::source::Span;
use elmsley_lang::checked::{Binding, Claim, Effects, Exhibits, Expr, ExprKind, StatementKind, Tree, Type, VariableId};
use elmsley_lang::program::{Function, TABLE, Value};

/// The piles of a row this short are also measured one by one.
const SHORT_ROW: i64 = 4;

/// Each is written as the program writes it, and listed once.
#[derive(Default)]
pub(super) struct Parts {
    pub piles: Vec<String>,
    pub rows: Vec<String>,
    pub cards: Vec<String>,
    pub card_lists: Vec<String>,
    pub numbers: Vec<String>,
    /// The numbers that claims compare.
    pub sides: Vec<String>,
    pub conditions: Vec<String>,
    /// Of `colour`, `suit`, `value` and `up`.
    pub properties: Vec<&'static str>,
    /// Every name that it declares, which hides a built-in one.
    pub declared: Vec<String>,
}

fn add(list: &mut Vec<String>, text: &str) {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if !text.is_empty() && !list.contains(&text) {
        list.push(text);
    }
}

impl Parts {
    pub fn of(tree: &Tree) -> Parts {
        let mut parts = Parts { piles: vec!["deck".into()], ..Parts::default() };
        for outer in &tree.body {
            outer.walk(&mut |statement| {
                parts.add_statement(&statement.kind, tree);
                statement.for_each_operand(&mut |operand| operand.walk(&mut |inner| parts.add_expression(inner)));
            });
        }
        if tree.effects.contains(Effects::READS_SIDE) {
            parts.properties.push("up");
        }
        // What a claim speaks of comes first, since a long list is cut short.
        let claimed = parts.conditions.join(" ");
        let is_unclaimed = |name: &String| !words_in(&claimed).any(|word| word == name);
        [&mut parts.cards, &mut parts.numbers].into_iter().for_each(|names| names.sort_by_key(is_unclaimed));

        let words: Vec<&str> = words_in(tree.source.text()).collect();
        let functions = words.windows(2).filter(|pair| pair[0] == "let").map(|pair| pair[1]);
        let variables = tree.variables.iter().map(|variable| &*variable.name);
        let names = functions.chain(variables).chain(tree.params.iter().map(|param| param.name.as_str()));
        parts.declared = names.map(String::from).collect();
        parts
    }

    fn add_statement(&mut self, statement: &StatementKind, tree: &Tree) {
        let name = |variable: &VariableId| &*tree.variable(*variable).name;
        match statement {
            StatementKind::Declare { variable, count: None, .. } => add(&mut self.piles, name(variable)),
            StatementKind::Declare { variable, count: Some(count), .. } => {
                add(&mut self.rows, name(variable));
                if let Some(&Value::Int(count @ ..=SHORT_ROW)) = count.as_constant() {
                    (1..=count).for_each(|k| add(&mut self.piles, &format!("{}[{k}]", name(variable))));
                }
            }
            StatementKind::Let(Binding { variable, value }) => {
                let can_vary = value.as_constant().is_none() || tree.variable(*variable).is_assigned;
                match &value.ty {
                    Type::Card => add(&mut self.cards, name(variable)),
                    Type::Int if can_vary => add(&mut self.numbers, name(variable)),
                    Type::List(item) if **item == Type::Card => add(&mut self.card_lists, name(variable)),
                    _ => {}
                }
            }
            StatementKind::Claim(claim) => self.add_claim(claim, tree),
            _ => {}
        }
    }

    fn add_claim(&mut self, claim: &Claim, tree: &Tree) {
        let text = |span: Span| tree.source.slice(span);
        for part in &claim.parts {
            add(&mut self.conditions, text(part.condition.span));
            let (Exhibits::Arguments(spans), ExprKind::Apply(_, sides)) = (&part.exhibits, &part.condition.kind) else {
                continue;
            };
            for (&span, side) in spans.iter().zip(sides) {
                match (&side.ty, side.as_constant()) {
                    (Type::Int, None) => add(&mut self.sides, text(span)),
                    (Type::Card, Some(_)) => add(&mut self.cards, text(span)),
                    _ => {}
                }
            }
        }
    }

    fn add_expression(&mut self, expression: &Expr) {
        let property = match &expression.kind {
            ExprKind::Constant(Value::Pile(TABLE)) => return add(&mut self.piles, "table"),
            ExprKind::Apply(Function::ColourOf, _) => "colour",
            ExprKind::Apply(Function::SuitOf, _) => "suit",
            ExprKind::Apply(Function::ValueOf | Function::RankOf, _) => "value",
            _ => return,
        };
        if !self.properties.contains(&property) {
            self.properties.push(property);
        }
    }

    pub fn declares(&self, word: &str) -> bool {
        self.declared.iter().any(|name| name == word)
    }
}

pub(super) fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}
