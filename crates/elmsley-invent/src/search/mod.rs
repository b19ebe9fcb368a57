//! Shares the fillings out among workers, and puts what they find back in order.
//!
//! A worker takes the first task that is free, works for a turn, and hands back what is left as smaller tasks. So the
//! result is the same on any number of cores.

mod worker;

use std::collections::BTreeMap;
use std::sync::Mutex;

use elmsley_core::budget::Stop;
use elmsley_core::parallel;
use elmsley_core::source::Diagnostic;
use elmsley_core::text::grouped;
use elmsley_lang::play::Trouble;
use elmsley_prove::Unfinished;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};
use worker::{Needs, Task, Turn, Worker};

use crate::invention::Solution;
use crate::judge::Findings;
use crate::problem::Problem;
use crate::wording::large;

enum Entry {
    Free(Task),
    Taken,
    Done(Findings),
}

struct Board<'p> {
    problem: &'p Problem<'p>,
    on_found: &'p (dyn Fn(&Solution) + Sync),
    /// By where each starts.
    entries: BTreeMap<(usize, Vec<u32>), Entry>,
    /// From all the fillings before the first entry.
    found: Findings,
    trouble: Option<Trouble>,
    turns: usize,
    workers: usize,
    /// The workers should all come back, to be started again.
    is_called_back: bool,
}

/// With the findings come the fewest optional steps of any filling that was not reached.
pub(crate) fn run(
    problem: &Problem,
    on_found: &(dyn Fn(&Solution) + Sync),
) -> Result<(Findings, Option<usize>), Diagnostic> {
    let tasks = (0..=problem.space.most_optional()).map(|optional| Task::whole(&problem.space, optional));
    let entries = tasks.map(|task| (task.start(), Entry::Free(task))).collect();
    let (found, trouble, turns, is_called_back) = Default::default();
    let mut board = Board { problem, on_found, entries, found, trouble, turns, workers: 1, is_called_back };
    let mut workers = Vec::new();
    while !board.is_over() {
        workers.resize_with(board.workers, || Worker::new(problem));
        board.is_called_back = false;
        let shared = Mutex::new(board);
        parallel::map(workers.iter_mut().collect(), |worker| {
            let board = || shared.lock().expect("no worker panics");
            while let Some((task, needs)) = { board().take() } {
                let start = task.start();
                let turn = worker.turn(task, needs);
                board().hand_in(start, turn, worker.prefers_to_be_alone());
            }
        });
        board = shared.into_inner().expect("no worker panics");
    }
    board.finish()
}

impl Board<'_> {
    fn has_enough(&self) -> bool {
        let wanted = self.problem.wanted;
        match self.found.best_odds() {
            Some(odds) if wanted.best => odds.is_one(),
            _ => !wanted.count && self.found.solutions.len() >= wanted.most,
        }
    }

    fn is_over(&self) -> bool {
        self.entries.is_empty() || self.trouble.is_some() || self.has_enough()
    }

    fn take(&mut self) -> Option<(Task, Needs)> {
        if self.is_over() || self.is_called_back {
            return None;
        }
        let mut free = self.entries.values_mut().filter(|entry| matches!(entry, Entry::Free(_)));
        let Some(Entry::Free(mut task)) = free.next().map(|first| std::mem::replace(first, Entry::Taken)) else {
            self.is_called_back = true;
            return None;
        };
        if self.workers > 1
            && let Some(rest) = task.split()
        {
            self.entries.insert(rest.start(), Entry::Free(rest));
        }
        let room = self.problem.wanted.most - self.found.solutions.len();
        Some((task, Needs { room, odds_to_beat: self.found.best_odds().filter(|_| self.problem.wanted.best).cloned() }))
    }

    fn hand_in(&mut self, start: (usize, Vec<u32>), turn: Turn, prefers_to_be_alone: bool) {
        self.entries.insert(start, Entry::Done(turn.findings));
        self.entries.extend(turn.rest.into_iter().map(|task| (task.start(), Entry::Free(task))));
        self.trouble = self.trouble.take().or(turn.trouble);
        while self.trouble.is_none()
            && self.entries.first_key_value().is_some_and(|(_, first)| matches!(first, Entry::Done(_)))
        {
            self.take_first();
        }
        self.turns += 1;
        let caps = &self.problem.budget.caps().invent;
        if self.workers == 1 && self.turns >= caps.turns_alone && !prefers_to_be_alone && parallel::cores() > 1 {
            (self.workers, self.is_called_back) = (parallel::cores(), true);
        }
        self.problem.budget.progress(|| self.progress());
    }

    fn take_first(&mut self) {
        if let Some((_, Entry::Done(findings))) = self.entries.pop_first() {
            self.found.add(findings, self.problem).iter().for_each(self.on_found);
        }
    }

    fn progress(&self) -> String {
        let (settled, all) = (&self.found.holding + &self.found.ruled_out, self.problem.fillings());
        let thousandths = (&settled * 1000_u32 / &all).to_u32().unwrap_or(0);
        let found = match self.found.best_odds().filter(|_| self.problem.wanted.best).and_then(BigRational::to_f64) {
            Some(odds) => format!("the best so far works {:.1}% of the time", odds * 100.0),
            None => format!("{} found", grouped(&self.found.holding)),
        };
        format!("{}.{}% of {} fillings, {found}", thousandths / 10, thousandths % 10, large(&all))
    }

    fn finish(mut self) -> Result<(Findings, Option<usize>), Diagnostic> {
        let stop: Stop = match self.trouble.take() {
            Some(Trouble::Error(error)) => return Err(error),
            Some(Trouble::Stopped(stop)) if !self.has_enough() => stop,
            _ => return Ok((self.found, None)),
        };
        let open = self.entries.keys().next().map(|start| start.0).filter(|_| self.found.unfinished.is_none());
        while !self.entries.is_empty() {
            self.take_first();
        }
        Ok((Findings { unfinished: Some(Unfinished::Stopped { stop, line: None }), ..self.found }, open))
    }
}
