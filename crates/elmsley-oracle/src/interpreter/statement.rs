//! Statements and blocks.

use std::collections::BTreeMap;

use elmsley_core::cards::Face;
use elmsley_core::source::Source;
use elmsley_lang::syntax::parse_expression;
use elmsley_lang::syntax::tree::{Block, Expr, Name, PileForm, StatementKind};

use super::diary::{self, Line};
use super::expression::{Evaluator, Sight};
use super::scope::{Meaning, Scope};
use super::value::{Position, Value};
use super::world::{Card, DECK, World};
use super::{Ending, FAILS, Interpreter, NoAnswer, Runs, Step, Stop, Total, mistake};

/// Rows longer than this are left to the tests of the product's own limit.
const LONGEST_ROW: i64 = 10_000;

impl<'t> Interpreter<'t> {
    pub(super) fn obey(
        &mut self,
        kind: &'t StatementKind,
        scope: &mut Scope<'t>,
        runs: Runs,
    ) -> Result<Runs, NoAnswer> {
        if runs.is_empty() {
            return Ok(runs);
        }
        match kind {
            StatementKind::Title(_) | StatementKind::Watch(..) | StatementKind::Show(_) => Ok(runs),
            StatementKind::Hole(_) => self.push(runs, |_| Err(mistake("a hole is not filled"))),
            StatementKind::Say(_)
            | StatementKind::Predict(_)
            | StatementKind::Glimpse(_)
            | StatementKind::Claim(..)
                if self.is_a_round =>
            {
                Ok(runs)
            }
            StatementKind::Param(name, usual) => self.param(name, usual, scope, runs),
            StatementKind::Piles { piles, .. } => {
                piles.iter().try_fold(runs, |runs, (name, form)| self.pile(name, form, scope, runs))
            }
            StatementKind::Let { name, value, .. } => {
                let runs = self.push(runs, |run| run.value(value, scope))?;
                *scope = naming_last(scope, name, &runs);
                Ok(runs)
            }
            StatementKind::Assign { name, path, value } => self.assign(name, path, value, scope, runs),
            StatementKind::Function(definition) => {
                *scope = scope.with(&definition.name.text, Meaning::Function(definition, scope.clone()));
                Ok(runs)
            }
            StatementKind::DefineMove(definition) => {
                *scope = scope.with(&definition.name.text, Meaning::Move(definition, scope.clone()));
                Ok(runs)
            }
            StatementKind::CallMove(name, arguments) => self.call_move(name, arguments, scope, runs),
            StatementKind::If { branches, otherwise } => self.branches(branches, otherwise, scope, runs),
            StatementKind::While(test, body) => self.while_loop(test, body, scope, runs),
            StatementKind::Repeat(count, body) => self.repeat(count, body, scope, runs),
            StatementKind::RepeatAny(body) => self.repeat_any(body, scope, runs),
            StatementKind::For(name, list, body) => self.for_loop(name, list, body, scope, runs),
            StatementKind::With(pile, body) => self.with(pile, body, scope, runs),
            StatementKind::Spectator(body) => self.block(body, scope, runs),
            StatementKind::Inverse(body) => self.inverse(body, scope, runs),
            StatementKind::Say(text) | StatementKind::Predict(text) => {
                let mut said = None;
                let hear = |_: &mut World, words| {
                    said = Some(words);
                    Ok(())
                };
                let runs = self.change(runs, |run| run.words(text, scope), hear)?;
                self.record.said.extend(said.filter(|_| !self.decider.gives_every_answer()));
                Ok(runs)
            }
            StatementKind::Assume(test) => {
                let keep = |_: &mut World, is_true: bool| is_true.then_some(()).ok_or(Stop::Run(Ending::Dropped));
                self.change(runs, |run| run.truth(test, scope), keep)
            }
            StatementKind::Glimpse(cards) => {
                let glimpse = |run: &mut Evaluator| {
                    let cards = run.value(cards, scope)?;
                    diary::write(&mut run.decider.diary, || {
                        Line::Does(format!("{:?}", diary::places(&cards, run.world)))
                    });
                    diary::write(&mut run.decider.diary, || Line::Sees(cards.faces().to_string()));
                    Ok(())
                };
                self.change(runs, glimpse, |_, ()| Ok(()))
            }
            StatementKind::Claim(test, label) => {
                if let Some(sides) = super::determines::sides(test, scope) {
                    return self.determines(sides, label.as_ref(), scope, runs);
                }
                let check = |run: &mut Evaluator| {
                    label.as_ref().map(|label| run.words(label, scope)).transpose()?;
                    run.truth(test, scope)
                };
                self.change(runs, check, |world, is_true| {
                    world.met_claim = true;
                    is_true.then_some(()).ok_or(FAILS)
                })
            }
            StatementKind::Report(value, _) => self.report(value, scope, runs),
            StatementKind::Move(a_move) => self.change(
                runs,
                |run| run.after(a_move, scope),
                |world, piles| {
                    world.piles = piles;
                    Ok(())
                },
            ),
        }
    }

    /// Gives each run one more variable.
    pub(super) fn push(&mut self, runs: Runs, value: impl Fn(&mut Evaluator) -> Step<Value>) -> Result<Runs, NoAnswer> {
        self.change(runs, value, |world, value| {
            world.variables.push(value);
            Ok(())
        })
    }

    pub(super) fn block(&mut self, block: &'t Block, scope: &Scope<'t>, mut runs: Runs) -> Result<Runs, NoAnswer> {
        let Some(outer) = runs.first().map(|(world, _)| world.variables.len()) else { return Ok(runs) };
        let (mut scope, mut own_piles) = (scope.clone(), Vec::new());
        for statement in block {
            if let (StatementKind::Piles { piles, .. }, Some((world, _))) = (&statement.kind, runs.first()) {
                own_piles.extend((world.variables.len()..).take(piles.len()));
            }
            runs = self.statement(&statement.kind, &mut scope, runs)?;
        }
        self.change(
            runs,
            |_| Ok(()),
            |world, ()| {
                let piles = own_piles.iter().map(|&place| world.variables[place].clone()).collect::<Value>().piles()?;
                if piles.iter().any(|&pile| !world.piles[pile].is_empty()) {
                    return Err(FAILS);
                }
                world.piles.truncate(world.piles.len() - piles.len());
                world.variables.truncate(outer);
                Ok(())
            },
        )
    }

    fn param(&mut self, name: &'t Name, usual: &'t Expr, scope: &mut Scope<'t>, runs: Runs) -> Result<Runs, NoAnswer> {
        let given = self.oracle.params.iter().rfind(|(given, _)| *given == name.text);
        let runs = self.push(runs, |run| {
            let usual = run.value(usual, scope)?;
            let Some((_, text)) = given else { return Ok(usual) };
            let is_word = matches!(usual, Value::Text(_)) && ["ace", "jack", "queen", "king"].contains(&text.as_str());
            let setting = parse_expression(&Source::new("", text)).ok().filter(|_| !is_word);
            let setting = setting.and_then(|setting| run.value(&setting, &Scope::default()).ok());
            let setting = setting.unwrap_or_else(|| Value::Text(text.as_str().into()));
            Ok(if let Value::Text(_) = usual { Value::Text(setting.to_string().into()) } else { setting })
        })?;
        *scope = naming_last(scope, name, &runs);
        Ok(runs)
    }

    fn pile(
        &mut self,
        name: &'t Name,
        form: &'t PileForm,
        scope: &mut Scope<'t>,
        runs: Runs,
    ) -> Result<Runs, NoAnswer> {
        let operand = |run: &mut Evaluator| match form {
            PileForm::Empty => Ok(Value::List([].into())),
            PileForm::Filled(operand) | PileForm::Row(operand) => run.value(operand, scope),
        };
        let runs = self.change(runs, operand, |world, operand| {
            let declared = if let PileForm::Row(_) = form {
                match operand.number()? {
                    ..0 => return Err(mistake("fewer than no piles")),
                    count @ ..=LONGEST_ROW => (0..count).map(|_| Value::Pile(world.new_pile())).collect(),
                    _ => return Err(NoAnswer::TooBig.into()),
                }
            } else {
                let pile = world.new_pile();
                world.make(pile, &new_faces(&operand)?, false);
                Value::Pile(pile)
            };
            world.variables.push(declared);
            Ok(())
        })?;
        *scope = naming_last(scope, name, &runs);
        Ok(runs)
    }

    fn assign(
        &mut self,
        name: &Name,
        path: &'t [Expr],
        value: &'t Expr,
        scope: &Scope<'t>,
        runs: Runs,
    ) -> Result<Runs, NoAnswer> {
        let place = scope.meanings(&name.text).find_map(|meaning| match meaning {
            Meaning::Variable(place) => Some(*place),
            _ => None,
        });
        let operands = |run: &mut Evaluator| {
            let path = path.iter().map(|step| run.position(step, scope)).collect::<Step<Vec<_>>>()?;
            Ok((path, run.value(value, scope)?))
        };
        let (mut deck, is_up) = (self.record.deck.clone(), self.starts_face_up);
        let runs = self.change(runs, operands, |world, (path, value)| {
            match place {
                Some(place) => world.variables[place] = replaced(&world.variables[place], &path, value)?,
                None if name.text == "deck" && path.is_empty() => deck = world.make(DECK, &new_faces(&value)?, is_up),
                None => return Err(mistake(format!("{} cannot be assigned to", name.text))),
            }
            Ok(())
        })?;
        self.record.deck = deck;
        Ok(runs)
    }

    fn call_move(
        &mut self,
        name: &Name,
        arguments: &'t [Expr],
        scope: &Scope<'t>,
        mut runs: Runs,
    ) -> Result<Runs, NoAnswer> {
        let found = scope.meanings(&name.text).find_map(|meaning| match meaning {
            Meaning::Move(definition, above) => Some((*definition, above.clone())),
            _ => None,
        });
        let Some((definition, mut inside)) = found.filter(|found| found.0.parameters.len() == arguments.len()) else {
            return self.push(runs, |_| Err(mistake(format!("there is no such move as {}", name.text))));
        };
        for (parameter, argument) in definition.parameters.iter().zip(arguments) {
            runs = self.push(runs, |run| run.evaluate(argument, scope))?;
            inside = naming_last(&inside, parameter, &runs);
        }
        Ok(forgetting(arguments.len(), self.block(&definition.body, &inside, runs)?))
    }

    fn with(&mut self, pile: &'t Expr, body: &'t Block, scope: &Scope<'t>, runs: Runs) -> Result<Runs, NoAnswer> {
        let runs = self.change(
            runs,
            |run| run.evaluate(pile, scope)?.pile(),
            |world, pile| {
                world.variables.push(Value::Pile(world.it));
                world.it = pile;
                Ok(())
            },
        )?;
        let runs = self.block(body, scope, runs)?;
        self.change(
            runs,
            |run| last_variable(run.world).pile(),
            |world, outer| {
                world.variables.pop();
                world.it = outer;
                Ok(())
            },
        )
    }

    /// Does the block to see which place it takes to which, and then takes each card the other way.
    fn inverse(&mut self, body: &'t Block, scope: &Scope<'t>, runs: Runs) -> Result<Runs, NoAnswer> {
        let (sight, mut undone) = (std::mem::replace(&mut self.sight, Sight::InInverse), Vec::new());
        for (before, weight) in runs {
            let done = self.block(body, scope, vec![(before.clone(), weight)])?;
            undone.extend(self.change(
                done,
                |_| Ok(()),
                |after, ()| {
                    if !after.piles.iter().map(Vec::len).eq(before.piles.iter().map(Vec::len)) {
                        return Err(FAILS);
                    }
                    let mut piles = before.piles.clone();
                    for (arrived, was_there) in after.piles.iter().flatten().zip(before.piles.iter().flatten()) {
                        let (pile, above) = before.find(arrived.id).expect("no move makes a card");
                        let is_turned = arrived.is_up != before.piles[pile][above].is_up;
                        piles[pile][above] = Card { is_up: was_there.is_up != is_turned, ..*was_there };
                    }
                    after.piles = piles;
                    Ok(())
                },
            )?);
        }
        self.sight = sight;
        Ok(undone)
    }

    fn report(&mut self, value: &'t Expr, scope: &Scope<'t>, runs: Runs) -> Result<Runs, NoAnswer> {
        let (mut table, mut reported) = (BTreeMap::<Value, Total>::new(), Vec::new());
        for (world, weight, value) in self.work_out(runs, |run| run.value(value, scope).and_then(|it| run.look(&it)))? {
            table.entry(value).or_default().add(weight.clone());
            reported.push((world, weight));
        }
        self.record.reports.push(table);
        Ok(reported)
    }
}

/// Gives a name to the variable that the runs have just been given.
pub(super) fn naming_last<'t>(scope: &Scope<'t>, name: &'t Name, runs: &Runs) -> Scope<'t> {
    scope.with(&name.text, Meaning::Variable(runs.first().map_or(0, |(world, _)| world.variables.len() - 1)))
}

pub(super) fn last_variable(world: &World) -> &Value {
    &world.variables[world.variables.len() - 1]
}

/// Takes the last `count` variables from each run.
pub(super) fn forgetting(count: usize, mut runs: Runs) -> Runs {
    runs.iter_mut().for_each(|(world, _)| world.variables.truncate(world.variables.len() - count));
    runs
}

/// A physical card is refused here, since nothing copies one.
fn new_faces(list: &Value) -> Step<Vec<Face>> {
    let face = |item: &Value| match *item {
        Value::Number(number @ 0..=4_000_000_000) => Ok(Face::numbered(number as u32)),
        _ => item.face(),
    };
    list.items()?.iter().map(face).collect()
}

fn replaced(old: &Value, path: &[Position], new: Value) -> Step<Value> {
    let Some((position, rest)) = path.split_first() else { return Ok(new) };
    let mut items = old.items()?.to_vec();
    let index = position.index(items.len())?;
    items[index] = replaced(&items[index], rest, new)?;
    Ok(Value::List(items.into()))
}
