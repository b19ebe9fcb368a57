//! `elmsley prove`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use elmsley_core::budget::{Budget, Stop};
use elmsley_core::parallel;
use elmsley_core::source::Source;
use elmsley_core::text::grouped;
use elmsley_lang::compile::{Parsed, Settings};
use serde::Serialize;

use super::sweeps::{Only, Table};
use super::{crib, csv, verdicts};
use crate::cli::error::{Error, Exit, tell};
use crate::cli::files;
use crate::cli::limits::{self, LimitArgs};
use crate::cli::numbers::{SeedArgs, whole};
use crate::cli::output::{Format, FormatArgs, Out};
use crate::cli::program::{SettingArgs, Sweep, load, read_source, rendered, warn};
use crate::service::{self, Method, Notice, Proof, Setup, Trick, Verdict};

pub(super) const EXAMPLES: &str = "Examples:
  elmsley prove twenty-one
  elmsley prove twenty-one --fair
  elmsley prove twenty-one --set rounds=2 --save failure.json
  elmsley prove twenty-one --set cards=3..51 --set rounds=1..4
  elmsley prove 'shuffle; report count(c.value == 1 for c in deck[1..13]) as \"aces\"'
  elmsley prove remote-control --set last=4 --estimate 10000";

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A .trick file, - for standard input, a name from `list`, or the program itself
    program: String,
    /// Write the counterexample, for `run --replay`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// A run also fails where the performer reads something that they cannot know
    #[arg(long, conflicts_with = "estimate")]
    fair: bool,
    /// For `claim determines(SEEN, SECRET)`: write the best guess for each SEEN, as CSV
    #[arg(long, value_name = "FILE", conflicts_with = "estimate")]
    crib: Option<PathBuf>,
    /// In a sweep, show only the rows with this verdict
    #[arg(long, value_name = "VERDICT")]
    only: Option<Only>,
    /// Play this many random runs instead, and give a 95% interval
    #[arg(long, value_name = "RUNS", value_parser = runs)]
    estimate: Option<u64>,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    settings: SettingArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

fn runs(text: &str) -> Result<u64, String> {
    whole(text).and_then(|runs| if runs > 0 { Ok(runs) } else { Err("it takes at least one run".into()) })
}

/// One combination of settings, and what came of it.
pub(super) struct Row {
    pub settings: Settings,
    pub result: Result<Proof, service::Error>,
}

/// The JSON of a row whose settings make the program wrong.
#[derive(Serialize)]
struct WrongRow {
    #[serde(flatten)]
    setup: Setup,
    verdict: (),
    probability: (),
    reports: (),
    counterexample: (),
    error: String,
    errors: Vec<Notice>,
}

impl Row {
    fn exit(&self) -> Exit {
        match self.result.as_ref().map(|proof| proof.verdict) {
            Ok(Verdict::Holds) => Exit::Done,
            Ok(Verdict::Fails) => Exit::Fails,
            Ok(Verdict::Unknown) => Exit::Unknown,
            Err(_) => Exit::BadInput,
        }
    }

    fn stop(&self) -> Option<Stop> {
        self.result.as_ref().ok()?.unfinished.as_ref()?.stop.clone()
    }

    fn write_json(&self, out: &mut Out) -> io::Result<()> {
        let error = match &self.result {
            Ok(proof) => return out.json(proof),
            Err(error) => error,
        };
        let setup = Setup::given(&self.settings);
        let (verdict, probability, reports, counterexample) = Default::default();
        let (error, errors) = (error.message(), Notice::all_of(error));
        out.json(&WrongRow { setup, verdict, probability, reports, counterexample, error, errors })
    }
}

impl Args {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let source = read_source(&self.program)?;
        let sweep = self.settings.sweep_for(&source)?;
        self.save.iter().chain(&self.crib).try_for_each(|path| files::keep_apart(Path::new(&self.program), path))?;
        if self.crib.is_some() && self.crib == self.save {
            return Err(Error::input("--crib and --save name the same file"));
        }
        if self.crib.is_some() && sweep.is_range() {
            return Err(Error::input("--crib writes one crib, so it cannot go with a sweep"));
        }
        if self.only.is_some() && !sweep.is_range() {
            return Err(Error::with_hint(
                "--only picks rows of a sweep",
                "give a range or a list, as in --each n=8,10",
            ));
        }
        let method = match self.estimate {
            Some(runs) => Method::Sample { runs, seed: self.seed.seed_for(&source)? },
            None if self.fair => Method::Fair,
            None => Method::EveryRun,
        };
        let (budget, mut out) = (self.limits.budget(), Out::new());
        let exit = if sweep.is_range() {
            self.sweep(&source, &sweep, method, &budget, &mut out)
        } else {
            let trick = load(&source, sweep.first())?;
            self.crib.iter().try_for_each(|_| crib::require_a_determines(&trick))?;
            if self.format.format() == Format::Json {
                let trick = trick.clone();
                limits::set_last_words(move |stop, out| out.json(&Proof::abandoned(&trick, stop)));
            }
            self.single(Proof::of(&trick, method, &budget)?, &sweep, &mut out)
        };
        out.flush()?;
        exit
    }

    fn single(&self, proof: Proof, sweep: &Sweep, out: &mut Out) -> Result<Exit, Error> {
        if self.format.format() == Format::Text {
            verdicts::tell_proof(&proof, self.save.as_deref(), out)?;
        }
        match self.format.format() {
            _ if self.fair => {}
            Format::Text => verdicts::cautions(&proof).try_for_each(|caution| out.hanging("", &caution))?,
            Format::Csv => verdicts::cautions(&proof).for_each(|caution| tell(&caution)),
            Format::Json => {}
        }
        self.crib.iter().try_for_each(|path| crib::write(proof.crib.as_ref(), path))?;
        if let (Format::Text, Some(crib)) = (self.format.format(), &proof.crib) {
            crib::print(crib, self.crib.as_deref(), out)?;
        }
        let row = Row { settings: sweep.first(), result: Ok(proof) };
        match self.format.format() {
            Format::Text => {}
            Format::Json => row.write_json(out)?,
            Format::Csv => csv::header(sweep, out).and_then(|()| csv::row(sweep, &row, out))?,
        }
        if !self.save(&row)? {
            self.tell_nothing_saved();
        }
        if let Some(stop) = row.stop().filter(|_| self.format.format() == Format::Csv) {
            out.flush()?;
            Error::Stopped(stop).tell();
        }
        Ok(row.exit())
    }

    fn sweep(
        &self,
        source: &Source,
        sweep: &Sweep,
        method: Method,
        budget: &Budget,
        out: &mut Out,
    ) -> Result<Exit, Error> {
        let parsed = Parsed::new(source).map_err(|error| rendered(source, &error))?;
        // What is wrong for the first setting is nearly always wrong for all, and should be said once.
        let first = Trick::from_parsed(&parsed, source, sweep.first())?;
        elmsley_prove::require_something_to_prove(&first.program).map_err(|error| first.error(error))?;
        warn(&first.program);
        let job = |settings: Settings| {
            let trick = Trick::from_parsed(&parsed, source, settings.clone());
            Row { settings, result: trick.and_then(|trick| Proof::of(&trick, method, budget)) }
        };
        let format = self.format.format();
        if format == Format::Csv {
            csv::header(sweep, out)?;
        }
        let (mut table, mut exit, mut is_saved, mut done) =
            (Table::new(sweep, &first, self.only), Exit::Done, false, 0_u64);
        let (mut last_error, mut stop, mut is_cautioned) = (None, None, false);
        let unstopped = sweep.settings().take_while(|_| budget.check().is_ok());
        parallel::stream(unstopped, 32 * parallel::cores(), job, |row| {
            table.count(&row);
            match format {
                _ if self.only.is_some_and(|only| !only.admits(&row)) => {}
                Format::Text => table.show(&row, out)?,
                Format::Csv => csv::row(sweep, &row, out)?,
                Format::Json => row.write_json(out)?,
            }
            if let Err(service::Error::Program(_, error)) = &row.result
                && last_error.as_ref() != Some(error)
            {
                tell(&format!("With {}:\n{}", sweep.label(&row.settings), error.render(source, true)));
                last_error = Some(error.clone());
            }
            if let (Ok(proof), false) = (&row.result, self.fair || format == Format::Json || is_cautioned) {
                verdicts::cautions(proof)
                    .for_each(|caution| tell(&format!("With {}: {caution}", sweep.label(&row.settings))));
                is_cautioned = !proof.peeks.is_empty();
            }
            stop = row.stop().or(stop.take());
            is_saved = is_saved || self.save(&row)?;
            (exit, done) = (exit.max(row.exit()), done + 1);
            budget.progress(|| format!("{} of {} settings", grouped(done), grouped(sweep.count())));
            Ok::<_, Error>(())
        })?;
        if format == Format::Text {
            table.finish(out)?;
        }
        if !is_saved {
            self.tell_nothing_saved();
        }
        if done < sweep.count() {
            budget.check()?;
            exit = Exit::Unknown;
        }
        // A row of JSON names its own limit.
        if let Some(stop) = stop.filter(|_| format != Format::Json) {
            out.flush()?;
            Error::Stopped(stop).tell();
        }
        Ok(exit)
    }

    /// Writes the row's counterexample if one is wanted, and tells whether it did.
    fn save(&self, row: &Row) -> Result<bool, Error> {
        let found = row.result.as_ref().ok().and_then(|proof| proof.counterexample.as_ref());
        let (Some(path), Some(counterexample)) = (&self.save, found) else { return Ok(false) };
        files::write(path, format!("{}\n", counterexample.replay.to_json())).map(|()| true)
    }

    fn tell_nothing_saved(&self) {
        if let Some(path) = &self.save {
            tell(&format!("There is no counterexample, so {} was not written.", path.display()));
        }
    }
}
