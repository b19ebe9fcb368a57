//! What is true of all a program's runs.

use elmsley_lang::syntax::tree::StatementKind;
use num_rational::BigRational;
use num_traits::Zero;

use crate::Oracle;
use crate::interpreter::{Record, Total};

/// The shares add up to 1. With `repeat any` there are no odds, and they tell only whether they are zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Truth {
    pub works: BigRational,
    pub fails: BigRational,
    pub dropped: BigRational,
    /// Runs that certainly never end.
    pub endless: BigRational,
    /// Runs that were still in a loop at the depth of [`Oracle::with_depth`]. They could add to any other share.
    pub cut_off: BigRational,
    /// Runs that meet a mistake in the program.
    pub errs: BigRational,
    /// One such mistake.
    pub error: Option<String>,
    pub reports: Vec<Report>,
    pub has_odds: bool,
    /// If some run gets to a `determines`. The shares above count each such run as meeting a true claim.
    pub determination: Option<Determination>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Determination {
    /// No two runs have the same SEEN and different SECRETs.
    pub holds: bool,
    /// The share of all runs that get to the claim and in which the best guess is right.
    pub guessed: BigRational,
    /// For each SEEN as it is written, each SECRET with its share of all runs.
    pub table: Vec<(String, Vec<(String, BigRational)>)>,
}

impl Determination {
    fn of(record: &Record) -> Option<Determination> {
        let rows = record.secrets_by_sight.iter().map(|(seen, secrets)| {
            (seen.to_string(), secrets.iter().map(|(secret, total)| (secret.to_string(), total.share())).collect())
        });
        let table: Vec<(String, Vec<(String, BigRational)>)> = rows.collect();
        let guessed = table.iter().filter_map(|(_, secrets)| secrets.iter().map(|(_, share)| share).max()).sum();
        let holds = table.iter().all(|(_, secrets)| secrets.len() == 1);
        (!table.is_empty()).then_some(Determination { holds, guessed, table })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// As it stands in the text.
    pub label: String,
    /// Each value as it is written, in the order of `sorted`, with its share of the runs that get there.
    pub values: Vec<(String, BigRational)>,
}

impl Truth {
    pub(crate) fn of(oracle: &Oracle, mut record: Record) -> Truth {
        let labels = oracle.script.statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Report(_, label) => Some(oracle.source.slice(label.span).trim_matches('"')),
            _ => None,
        });
        let mut tables = std::mem::take(&mut record.reports).into_iter();
        let report = |label: &str| {
            let table = tables.next().unwrap_or_default();
            let reached = table.values().sum::<Total>();
            let values = table.iter().map(|(value, total)| (value.to_string(), total.over(&reached)));
            Report { label: label.into(), values: values.collect() }
        };
        Truth {
            determination: Determination::of(&record),
            reports: labels.map(report).collect(),
            works: record.works.share(),
            fails: record.fails.share(),
            dropped: record.dropped.share(),
            endless: record.endless.share(),
            cut_off: record.cut_off.share(),
            errs: record.errs.share(),
            error: record.error,
            has_odds: !oracle.repeats_freely(),
        }
    }

    pub fn every_run_ends(&self) -> bool {
        self.endless.is_zero() && self.cut_off.is_zero()
    }

    /// Every run ends, some run works, and none fails or meets a mistake.
    pub fn holds(&self) -> bool {
        self.every_run_ends()
            && self.error.is_none()
            && self.fails.is_zero()
            && !self.works.is_zero()
            && self.determination.as_ref().is_none_or(|determination| determination.holds)
    }

    /// The weight of the runs that work, over that of those that work or fail, if the manual gives the trick one.
    pub fn probability(&self) -> Option<BigRational> {
        self.bounds().filter(|_| self.every_run_ends()).map(|[least, _]| least)
    }

    /// The least and the most that the probability can be, however the runs that were cut off end.
    pub fn bounds(&self) -> Option<[BigRational; 2]> {
        let counted = &self.works + &self.fails + &self.cut_off;
        let is_defined = (self.has_odds || self.holds()) && self.error.is_none() && !counted.is_zero();
        is_defined.then(|| [&self.works / &counted, (&self.works + &self.cut_off) / &counted])
    }
}
