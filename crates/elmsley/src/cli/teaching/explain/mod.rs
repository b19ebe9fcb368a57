//! `elmsley explain`.

mod performance;
mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use elmsley_core::source::Source;
use elmsley_core::text::printable;
use elmsley_lang::play::Trouble;
use elmsley_teach::explain::{Detail, Reason, Table};
use table::write_table;

use super::markdown;
use super::stage::title;
use crate::cli::error::{Error, Exit, tell};
use crate::cli::files;
use crate::cli::limits::LimitArgs;
use crate::cli::numbers::{given_or_saved, whole};
use crate::cli::output::{FAINT, Format, FormatArgs, Out, STRONG};
use crate::cli::program::{SettingArgs, read_source, troubled, warn};
use crate::service::Explanation;

pub(super) const EXAMPLES: &str = "Examples:
  elmsley explain twenty-one
  elmsley explain baby-hummer --watch 'count(c.up for c in deck) % 2'
  elmsley explain gergonne --html handout.html
  elmsley explain eight-faros --svg braid.svg";

/// How long past the time limit the pictures may take. It is less than the watchdog allows.
const PICTURE_SECONDS: f64 = 0.2;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A .trick file, - for standard input, a name from `list`, or the program itself
    program: String,
    /// Show the values that this expression can take after each step; repeatable
    #[arg(long, value_name = "E", allow_hyphen_values = true)]
    watch: Vec<String>,
    /// Give every step its own row, however long the loops are
    #[arg(long)]
    all: bool,
    /// Write a handout that prints on A4, with pictures of the layouts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Draw the cards' paths as a braid
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Which run the pictures show [default: a short, typical one]
    #[arg(long, value_name = "S", value_parser = whole)]
    seed: Option<u64>,
    #[command(flatten)]
    settings: SettingArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let source = read_source(&self.program)?;
        let settings = self.settings.sweep_for(&source)?.single()?;
        let seed = given_or_saved(self.seed, &source)?;
        for output in self.html.iter().chain(&self.svg) {
            files::keep_apart(Path::new(&self.program), output)?;
        }
        if self.html.is_some() && self.html == self.svg {
            return Err(Error::input("--html and --svg name the same file"));
        }
        let watches: Vec<Source> = self.watch.iter().map(|watch| Source::new("--watch", watch)).collect();
        let budget = self.limits.budget();
        let mut explanation = Explanation::of(&source, settings, &watches, &budget)?;
        warn(&explanation.trick.program);
        let detail = if self.all { Detail::EveryStep } else { Detail::Condensed };

        // The survey may have used up the time, and an incomplete table is still worth its pictures.
        let (budget, mut written) = (budget.keeping_back(-PICTURE_SECONDS), Vec::new());
        let seed = seed.unwrap_or(explanation.findings.typical_seed);
        if !explanation.trick.program.tree.watches.is_empty() {
            match explanation.findings.shown_run(seed, &budget) {
                Ok(run) => explanation.run = Some((seed, run)),
                Err(Trouble::Stopped(stop)) => _ = explanation.stopped.get_or_insert(stop),
                Err(error) => return Err(troubled(&source, error)),
            }
        }
        let handout = self.html.as_ref().map(|path| (path, explanation.findings.handout(detail, seed, &budget)));
        let braid = self.svg.as_ref().map(|path| (path, explanation.findings.braid(seed, &budget)));
        for (path, contents) in handout.into_iter().chain(braid) {
            match contents {
                Ok(contents) => files::write(path, contents).map(|()| written.push(path))?,
                Err(Trouble::Stopped(stop)) => _ = explanation.stopped.get_or_insert(stop),
                Err(error) => return Err(troubled(&source, error)),
            }
        }

        let mut out = Out::new();
        match self.format.format() {
            Format::Json => out.json(&explanation)?,
            Format::Csv => write_csv(&explanation.findings.table(Detail::EveryStep), &mut out)?,
            Format::Text => write_text(&explanation, detail, &mut out)?,
        }
        out.flush()?;
        for path in self.html.iter().chain(&self.svg) {
            let done = if written.contains(&path) { "Wrote" } else { "Did not write" };
            tell(&printable(&format!("{done} {}.", path.display())));
        }
        Ok(explanation.stopped.map_or(Exit::Done, |stop| Error::Stopped(stop).tell()))
    }
}

fn write_csv(table: &Table, out: &mut Out) -> io::Result<()> {
    out.csv(["line", "step", "pass"].into_iter().chain(table.columns.iter().map(|column| column.subject.as_str())))?;
    for row in &table.rows {
        out.csv([&row.line.to_string(), &row.step, &row.pass].into_iter().chain(&row.cells))?;
    }
    Ok(())
}

fn write_reasons(reasons: &[Reason], out: &mut Out) -> io::Result<()> {
    if reasons.is_empty() {
        return Ok(());
    }
    title(Reason::HEADING, out)?;
    for reason in reasons {
        out.hanging("- ", &format!("{STRONG}{}.{STRONG:#} {}", reason.when, printable(&reason.sentence)))?;
        out.hanging("    ", &format!("{FAINT}{}{FAINT:#}", printable(&reason.code())))?;
    }
    out.hanging("", &format!("{FAINT}{}{FAINT:#}", Reason::KEY))?;
    writeln!(out)
}

fn write_text(explanation: &Explanation, detail: Detail, out: &mut Out) -> io::Result<()> {
    let (settings, run, explanation) = (explanation.trick.setup().settings, &explanation.run, &explanation.findings);
    if let Some(text) = &explanation.program.title {
        title(text, out)?;
        writeln!(out)?;
    }
    markdown::write(&explanation.program.source.notes(), out)?;
    if let Some(result) = explanation.result() {
        title(&result, out)?;
        settings.iter().try_for_each(|settings| out.hanging("", &printable(settings)))?;
        writeln!(out)?;
    }
    write_reasons(&explanation.reasons, out)?;
    let table = explanation.table(detail);
    if !table.rows.is_empty() {
        write_table(&table, "What is possible", out)?;
        out.hanging("", &format!("{FAINT}{}{FAINT:#}", Table::KEY))?;
    }
    explanation.remarks().iter().try_for_each(|remark| out.hanging("", &printable(remark)))?;
    if let Some((seed, run)) = run.as_ref().filter(|(_, run)| !run.steps.is_empty()) {
        if !table.rows.is_empty() {
            writeln!(out)?;
        }
        performance::write(explanation, *seed, run, detail, out)?;
    } else if table.columns.is_empty() && explanation.stopped().is_none() {
        writeln!(out, "Follow any expression with --watch, as in --watch 'size(deck)'.")?;
    }
    Ok(())
}
