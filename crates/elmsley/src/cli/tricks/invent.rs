//! `elmsley invent`. Whatever is printed beside a program is a comment, so that the output can be saved as a trick.

use std::io::{self, Write};
use std::sync::Mutex;

use elmsley_core::budget::Budget;
use elmsley_core::parallel;
use elmsley_core::source::Source;
use elmsley_core::text::{printable, wrap};
use elmsley_lang::compile::Settings;
use serde::Serialize;

use crate::cli::error::{Error, Exit, limit_hint, tell};
use crate::cli::limits::{self, LimitArgs};
use crate::cli::numbers::whole;
use crate::cli::output::{BAD, FAINT, GOOD, Out, PAGE_WIDTH, UNSURE};
use crate::cli::program::{SettingArgs, Sweep, read_source};
use crate::service::{self, Invention, InventionVerdict, Notice, Setup, Solution, USUALLY_LISTED, Wanted};

pub(super) const EXAMPLES: &str = "Examples:
  elmsley invent 'let card = deck[1]; ?? 0..6 { faro in | faro out }; claim deck[14] == card'
  elmsley invent 'let card = deck[-1]; ?? 3 { count and drop ?? 20..52 }; claim deck[1] == card' --count
  elmsley invent 'deck = ?? orders(standard); cut choose 0..51; claim deck[1].suit != deck[2].suit'";

/// Of the time limit. What has been found is lost unless every worker has stopped by then.
const SHARE_FOR_STOPPING: f64 = 0.05;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A .trick file with holes, - for standard input, or the program itself
    program: String,
    /// Say exactly how many solutions there are
    #[arg(long)]
    count: bool,
    /// List the solutions, simplest first, up to 100
    #[arg(long)]
    all: bool,
    /// List up to this many solutions
    #[arg(long, value_name = "K", value_parser = most)]
    most: Option<usize>,
    /// Give the filling with the best odds, whether or not one holds
    #[arg(long, conflicts_with_all = ["count", "all", "most"])]
    best: bool,
    /// Take only solutions in which the performer never peeks
    #[arg(long)]
    fair: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

fn most(text: &str) -> Result<usize, String> {
    let most = usize::try_from(whole(text)?).unwrap_or(usize::MAX);
    if most > 0 { Ok(most) } else { Err("it lists at least one".into()) }
}

/// The JSON of a row whose settings make the program wrong.
#[derive(Serialize)]
struct WrongRow {
    #[serde(flatten)]
    setup: Setup,
    verdict: (),
    count: (),
    solutions: [(); 0],
    error: String,
    errors: Vec<Notice>,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let source = read_source(&self.program)?;
        let (sweep, budget) = (self.settings.sweep_for(&source)?, self.limits.budget());
        let budget = budget.keeping_back((budget.seconds() * SHARE_FOR_STOPPING).min(1.0));
        if sweep.is_range() {
            self.sweep(&source, &sweep, &budget)
        } else {
            self.single(&source, &sweep.first(), &budget)
        }
    }

    fn wanted(&self) -> Wanted {
        let most = self.most.unwrap_or(if self.all { USUALLY_LISTED } else { 1 });
        Wanted { most, count: self.count, best: self.best, fair: self.fair }
    }

    fn single(&self, source: &Source, settings: &Settings, budget: &Budget) -> Result<Exit, Error> {
        let (is_streamed, printed) = (!self.json && !self.best, Mutex::new(Ok(0)));
        let print_next = |solution: Solution| {
            if let (true, Ok(mut printed)) = (is_streamed, printed.lock())
                && let Ok(count) = *printed
            {
                limits::clear_progress();
                let (number, mut out) = ((self.wanted().most > 1).then_some(count + 1), Out::new());
                *printed = print(&solution, number, &mut out).and_then(|()| out.flush()).map(|()| count + 1);
            }
        };
        let found = Invention::of(source, settings, self.wanted(), budget, &print_next)?;
        printed.into_inner().unwrap_or(Ok(0))?;
        warn(&found);
        let mut out = Out::new();
        if self.json {
            out.json(&found)?;
        } else {
            found.solutions.iter().filter(|_| !is_streamed).try_for_each(|best| print(best, None, &mut out))?;
            conclude(&found, &mut out)?;
        }
        out.flush()?;
        Ok(exit_for(&found))
    }

    fn sweep(&self, source: &Source, sweep: &Sweep, budget: &Budget) -> Result<Exit, Error> {
        let job = |settings: Settings| (Invention::of(source, &settings, self.wanted(), budget, &drop), settings);
        let (mut out, mut exit, mut done, mut last_error) = (Out::new(), Exit::Done, 0, None);
        let unstopped = sweep.settings().take_while(|_| budget.check().is_ok());
        parallel::stream(unstopped, parallel::cores(), job, |(result, settings)| {
            exit = exit.max(result.as_ref().map_or(Exit::BadInput, exit_for));
            done += 1;
            match result {
                Ok(found) if self.json => out.json(&found)?,
                Ok(found) => tell_row(&sweep.label(&settings), &found, &mut out)?,
                Err(error) => {
                    self.tell_wrong_row(sweep, &settings, &error, &mut out)?;
                    if last_error.replace(error.message()) != Some(error.message()) {
                        out.flush()?;
                        Error::from(error).tell();
                    }
                }
            }
            out.flush()
        })?;
        if done < sweep.count() {
            budget.check()?;
        }
        Ok(exit)
    }

    fn tell_wrong_row(
        &self,
        sweep: &Sweep,
        settings: &Settings,
        error: &service::Error,
        out: &mut Out,
    ) -> io::Result<()> {
        let (setup, error, errors) = (Setup::given(settings), error.message(), Notice::all_of(error));
        if self.json {
            return out.json(&WrongRow { setup, verdict: (), count: (), solutions: [], error, errors });
        }
        out.hanging(&format!("{}: ", printable(&sweep.label(settings))), &format!("Error: {}.", printable(&error)))
    }
}

fn exit_for(found: &Invention) -> Exit {
    match found.verdict {
        InventionVerdict::Found => Exit::Done,
        InventionVerdict::Impossible => Exit::Fails,
        InventionVerdict::Unknown => Exit::Unknown,
    }
}

fn style_for(found: &Invention) -> anstyle::Style {
    match found.verdict {
        InventionVerdict::Found => GOOD,
        InventionVerdict::Impossible => BAD,
        InventionVerdict::Unknown => UNSURE,
    }
}

fn warn(found: &Invention) {
    for warning in &found.warnings {
        let place = warning.line.map_or(String::new(), |line| format!(" on line {line}"));
        tell(&printable(&format!("warning{place}: {}", warning.message)));
    }
}

fn print(solution: &Solution, number: Option<usize>, out: &mut Out) -> io::Result<()> {
    if let Some(number) = number {
        writeln!(out, "{FAINT}# Solution {number}{FAINT:#}")?;
    }
    for line in solution.program.trim_end().lines() {
        writeln!(out, "{}", Vec::from_iter(line.split('\t').map(printable)).join("\t"))?;
    }
    writeln!(out)
}

fn conclude(found: &Invention, out: &mut Out) -> io::Result<()> {
    let hint = found.unfinished.as_ref().and_then(|why| limit_hint(why.stop.as_ref()?));
    let details = found.details.iter().cloned().chain(hint.map(|hint| format!("To go further, {hint}.")));
    let sentences =
        [(found.headline.clone(), style_for(found))].into_iter().chain(details.map(|it| (it, anstyle::Style::new())));
    let lead = if found.solutions.is_empty() { "" } else { "# " };
    for (sentence, style) in sentences {
        for line in wrap(&printable(&sentence), PAGE_WIDTH - lead.len()) {
            writeln!(out, "{style}{lead}{line}{style:#}")?;
        }
    }
    Ok(())
}

/// A sweep shows only what goes in the holes.
fn tell_row(label: &str, found: &Invention, out: &mut Out) -> io::Result<()> {
    let style = style_for(found);
    out.hanging(&format!("{}: ", printable(label)), &format!("{style}{}{style:#}", found.headline))?;
    for solution in &found.solutions {
        let texts = solution.holes.iter().map(|hole| if hole.text.is_empty() { "nothing" } else { &hole.text });
        out.hanging("  ", &printable(&Vec::from_iter(texts).join(" | ")))?;
    }
    let said_at_a_limit =
        found.details.iter().skip(found.setup.settings.iter().len()).filter(|_| found.unfinished.is_some());
    said_at_a_limit.into_iter().try_for_each(|detail| out.hanging("  ", &printable(detail)))
}
