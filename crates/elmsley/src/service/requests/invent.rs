//! Filling holes.

use elmsley_core::budget::Budget;
use serde::Deserialize;

use super::Request;
use crate::service::{Error, Invention, Solution, USUALLY_LISTED, Wanted, WrittenTrick};

/// With no more than a trick, it asks for the simplest solution.
#[derive(Default, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Invent {
    pub trick: WrittenTrick,
    /// Lists them all, up to `most` or else 100.
    pub all: Option<bool>,
    pub most: Option<usize>,
    pub count: Option<bool>,
    /// Asks for the filling with the best odds instead.
    pub best: Option<bool>,
    pub fair: Option<bool>,
}

impl Invent {
    /// `on_found` is told of each solution as it comes.
    pub fn answer_as_found(self, budget: &Budget, on_found: &(dyn Fn(Solution) + Sync)) -> Result<Invention, Error> {
        let [all, count, best, fair] = [self.all, self.count, self.best, self.fair].map(Option::unwrap_or_default);
        if self.most == Some(0) {
            return Err(Error::input("`most` must be at least 1"));
        }
        if best && (all || count || self.most.is_some()) {
            return Err(Error::input("`best` gives one filling, so it cannot go with `all`, `most` or `count`"));
        }
        let (opened, most) = (self.trick.open()?, self.most.unwrap_or(if all { USUALLY_LISTED } else { 1 }));
        Invention::of(&opened.source, &opened.settings, Wanted { most, count, best, fair }, budget, on_found)
    }
}

impl Request for Invent {
    type Reply = Invention;

    fn answer(self, budget: &Budget) -> Result<Invention, Error> {
        self.answer_as_found(budget, &drop)
    }
}
