//! The proofs of a sweep, as a table.

use std::io::{self, Write};

use anstyle::Style;
use elmsley_core::text::{counted, grouped, printable, visible_width};
use num_traits::Zero;

use super::prove::Row;
use super::verdicts::{mean, style, word};
use crate::cli::output::{BAD, Out, STRONG};
use crate::cli::program::Sweep;
use crate::service::{Bar, Chart, Fraction, Proof, Trick, Verdict};

/// The most columns of a grid. A wider sweep gets a row for each setting.
const MOST_COLUMNS: u64 = 8;
const CELL_WIDTH: usize = 8;
/// A row shows the likeliest values of a longer report, and a percentage for a longer fraction.
const MOST_VALUES: usize = 14;
const LONGEST_FRACTION: usize = 13;

/// Such as `aces: 0=12/13, 1=1/13; mean 0.0769 = 1/13`.
fn report_line(chart: &Chart) -> String {
    let mut shown = Vec::from_iter(chart.values.iter().enumerate());
    shown.sort_by(|(_, one), (_, other)| other.odds.share.total_cmp(&one.odds.share));
    shown.truncate(MOST_VALUES);
    shown.sort_by_key(|&(index, _)| index);
    let share = |bar: &Bar| match (&bar.interval, bar.odds.fraction.to_string()) {
        (Some(interval), _) => format!("~{} ({interval})", bar.odds.percent),
        (None, fraction) if fraction.len() > LONGEST_FRACTION => bar.odds.percent.clone(),
        (None, fraction) => fraction,
    };
    let mut parts = Vec::from_iter(shown.iter().map(|(_, bar)| format!("{}={}", bar.value, share(bar))));
    let rarer = chart.values.len() - shown.len() + chart.omitted;
    parts.extend((rarer > 0).then(|| format!("and {}", counted(rarer, "rarer value"))));
    parts.extend(chart.values.is_empty().then(|| "no run gets this far".into()));
    let mean = mean(chart).map_or(String::new(), |mean| format!("; {mean}"));
    printable(&format!("{}: {}{mean}", chart.label, parts.join(", "))).into()
}

/// A setting's value, to the right of its column.
fn cell(text: &str, width: usize) -> String {
    let text = printable(text);
    " ".repeat(width.saturating_sub(visible_width(&text))) + &text
}

fn endless_share(proof: &Proof) -> Option<&Fraction> {
    proof.endless.as_ref().filter(|share| !share.0.is_zero())
}

/// Which rows of a sweep are shown. The rest still count towards its summary and its exit code.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Only {
    Holds,
    Fails,
}

impl Only {
    pub fn admits(self, row: &Row) -> bool {
        let verdict = row.result.as_ref().map(|proof| proof.verdict);
        matches!((self, verdict), (Only::Holds, Ok(Verdict::Holds)) | (Only::Fails, Ok(Verdict::Fails)))
    }
}

/// A sweep, written as its rows arrive. With two ranges, few short values in the second, no reports and no row left
/// out, it is a grid.
pub(super) struct Table<'s> {
    sweep: &'s Sweep,
    /// The settings that are the same in every row.
    fixed: Option<String>,
    has_claims: bool,
    grid_columns: Option<u64>,
    /// Of the columns of settings.
    widths: Vec<usize>,
    rows: u64,
    shown: u64,
    holding: u64,
    unknown: u64,
}

impl<'s> Table<'s> {
    pub fn new(sweep: &'s Sweep, first: &Trick, only: Option<Only>) -> Self {
        let short_values =
            sweep.ranges.last().filter(|(_, values)| values.start_of_range().is_some() || values.width() <= CELL_WIDTH);
        let last_width = short_values.map(|(_, values)| values.count()).filter(|_| only.is_none());
        let is_grid = |&width: &u64| sweep.columns().len() == 2 && width <= MOST_COLUMNS;
        let grid_columns = last_width.filter(is_grid).filter(|_| first.program.reports.is_empty());
        let (fixed, has_claims) = (sweep.fixed_setup().settings, !first.program.claims.is_empty());
        let widest = sweep.sizes.iter().map(|_| 0).chain(sweep.ranges.iter().map(|(_, values)| values.width()));
        let widths =
            sweep.columns().iter().zip(widest).map(|(name, widest)| name.len().max(widest).max(CELL_WIDTH)).collect();
        Table { sweep, fixed, has_claims, grid_columns, widths, rows: 0, shown: 0, holding: 0, unknown: 0 }
    }

    fn header(&self, out: &mut Out) -> io::Result<()> {
        let names = self.sweep.columns();
        let line: String = match self.sweep.ranges.last().filter(|_| self.grid_columns.is_some()) {
            Some((name, values)) => {
                writeln!(out, "{:width$}  {STRONG}{name}{STRONG:#}", "", width = self.widths[0] + CELL_WIDTH - 1)?;
                let values =
                    (0..values.count()).map(|index| format!(" {}", cell(&values.get(index).to_string(), CELL_WIDTH)));
                std::iter::once(cell(names[0], self.widths[0])).chain(values).collect()
            }
            None => {
                let results = if self.has_claims { "verdict  works" } else { "reports" };
                names
                    .iter()
                    .zip(&self.widths)
                    .map(|(name, &width)| cell(name, width) + "  ")
                    .chain([results.into()])
                    .collect()
            }
        };
        writeln!(out, "{STRONG}{line}{STRONG:#}")
    }

    /// Counts a row, whether or not it is shown.
    pub fn count(&mut self, row: &Row) {
        self.rows += 1;
        if let Ok(proof) = &row.result {
            self.holding += u64::from(proof.verdict == Verdict::Holds);
            self.unknown += u64::from(proof.verdict == Verdict::Unknown && endless_share(proof).is_none());
        }
    }

    pub fn show(&mut self, row: &Row, out: &mut Out) -> io::Result<()> {
        if self.shown == 0 {
            self.header(out)?;
        }
        let proof = row.result.as_ref().ok();
        let (colour, verdict) = proof.map_or((BAD, "error"), |proof| (style(proof.verdict), word(proof.verdict)));
        let endless = proof.and_then(endless_share);
        let is_unknown = proof.is_some_and(|proof| proof.verdict == Verdict::Unknown);
        let verdict = if is_unknown && endless.is_some() { "endless" } else { verdict };
        let mut cells =
            self.sweep.cells(&row.settings).into_iter().zip(&self.widths).map(|(value, &width)| cell(&value, width));
        let exact = proof.filter(|proof| proof.verdict == Verdict::Fails).and_then(|proof| proof.odds.as_ref());
        let sampled =
            proof.and_then(|proof| proof.estimate.as_ref()?.mean).map(|mean| format!("~{:.1}%", 100.0 * mean));
        if let Some(columns) = self.grid_columns {
            let fits = |text: &String| text.len() <= CELL_WIDTH;
            let odds = exact
                .and_then(|odds| [odds.fraction.to_string(), odds.percent.clone()].into_iter().find(fits))
                .or(sampled);
            let lead = cells.next().filter(|_| self.shown.is_multiple_of(columns)).unwrap_or_default();
            let colour = if exact.is_some() { Style::new() } else { colour };
            let end = if (self.shown + 1).is_multiple_of(columns) { "\n" } else { "" };
            write!(out, "{lead} {colour}{:>CELL_WIDTH$}{colour:#}{end}", odds.as_deref().unwrap_or(verdict))?;
        } else {
            let odds = exact.map(|odds| format!("{} ({})", odds.fraction, odds.percent)).or(sampled);
            let odds = odds.or(endless.map(|share| format!("never ends {share} of the time")));
            let odds = odds.map_or(String::new(), |odds| format!("{:gap$}{odds}", "", gap = 9 - verdict.len()));
            let lead: String = cells.map(|cell| cell + "  ").collect();
            let verdict = proof
                .is_none_or(|proof| self.needs_verdict(proof))
                .then(|| format!("{colour}{verdict}{colour:#}{odds}"));
            let indent = " ".repeat(visible_width(&lead));
            let mut leads = std::iter::once(&lead).chain(std::iter::repeat(&indent));
            if let Some((verdict, lead)) = verdict.and_then(|verdict| Some((verdict, leads.next()?))) {
                writeln!(out, "{lead}{verdict}")?;
            }
            let charts = proof.iter().flat_map(|proof| &proof.charts);
            charts.zip(leads).try_for_each(|(chart, lead)| out.hanging(lead, &report_line(chart)))?;
        }
        self.shown += 1;
        Ok(())
    }

    /// A program with no claim promises nothing, so its reports speak for themselves unless something went wrong.
    fn needs_verdict(&self, proof: &Proof) -> bool {
        self.has_claims || proof.verdict == Verdict::Fails || proof.charts.is_empty() || endless_share(proof).is_some()
    }

    pub fn finish(&self, out: &mut Out) -> io::Result<()> {
        let (holding, unknown, settings) =
            (grouped(self.holding), grouped(self.unknown), counted(self.rows, "setting"));
        let summary = match (self.has_claims, self.unknown) {
            (true, 0) => format!("It holds for {holding} of {settings}."),
            (true, _) => format!("It holds for {holding} of {settings}, and is unknown for {unknown}."),
            (false, 0) => format!("It ends, with exact odds, for {holding} of {settings}."),
            (false, _) => {
                format!("There are no exact odds for {unknown} of {settings}. A `~` marks a sample, which is no proof.")
            }
        };
        let legend = if self.grid_columns.is_some() { " A number is how often it works." } else { "" };
        if self.shown > 0 {
            writeln!(out)?;
        }
        out.hanging("", &(summary + legend))?;
        self.fixed.iter().try_for_each(|fixed| out.hanging("", &printable(fixed)))
    }
}
