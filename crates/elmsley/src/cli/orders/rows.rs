//! Works out one answer for each combination of settings, on all cores, and prints them in order.

use std::io::{self, Write};
use std::sync::Arc;

use elmsley_core::budget::Budget;
use elmsley_core::parallel;
use elmsley_core::source::Source;
use elmsley_core::text::{counted, grouped, printable};
use elmsley_lang::compile::{Parsed, Settings};
use elmsley_lang::program::Program;
use elmsley_stacks::perm::{Round, RoundError};
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::cli::error::{Error, Exit, tell};
use crate::cli::output::{FAINT, Format, Out, STRONG};
use crate::cli::program::{Sweep, rendered};
use crate::cli::stacks::most_cards;
use crate::cli::stacks::spreadsheet::{twin_cell, twin_name, twinned};

/// Small enough that its answers stay in the cache until they are printed.
const LARGEST_BATCH: usize = 512;
/// A batch is shared out in this many pieces for each core, so that quick rows do not each pay for a task.
const PIECES_FOR_A_CORE: usize = 4;
/// Batches grow until they take about this long, so that rows keep coming.
const BATCH_SECONDS: f64 = 0.1;

/// A result, in each of the forms that it is printed in. Its JSON and its first CSV cell hold `n`.
pub(super) trait Answer: Serialize + Send {
    fn csv_cells(&self) -> Vec<String>;

    /// What follows the settings in a table.
    fn table_row(&self) -> String;

    fn tell(&self, out: &mut Out) -> io::Result<()>;
}

/// A program that has been read, and can be compiled for each row.
pub(super) struct Script<'a> {
    source: &'a Source,
    parsed: Parsed<'a>,
}

/// A problem, with the program that it is in.
pub(super) struct Fault<'a> {
    source: &'a Source,
    problem: RoundError,
}

impl<'a> Script<'a> {
    pub fn new(source: &'a Source) -> Result<Self, Error> {
        Ok(Script { source, parsed: Parsed::new(source).map_err(|error| rendered(source, &error))? })
    }

    pub fn compile(&self, settings: &Settings) -> Result<Arc<Program>, Fault<'a>> {
        self.parsed.compile(settings).map_err(|error| self.fault(RoundError::Unfixed(error)))
    }

    pub fn fault(&self, problem: RoundError) -> Fault<'a> {
        Fault { source: self.source, problem }
    }
}

impl Fault<'_> {
    pub fn report(self) -> Exit {
        match self.problem {
            RoundError::Unfixed(error) | RoundError::Unfit(error) => rendered(self.source, &error).report(),
            RoundError::Stopped(stop) => Error::from(stop).report(),
            RoundError::TooSlow(reason) => Error::TooSlow(reason).report(),
        }
    }

    /// The exit code for a row that fails by itself, or `None` if the rows after it would fare no better.
    fn row_exit(&self) -> Option<Exit> {
        match self.problem {
            RoundError::Unfit(_) => Some(Exit::BadInput),
            RoundError::TooSlow(_) => Some(Exit::Unknown),
            RoundError::Unfixed(_) | RoundError::Stopped(_) => None,
        }
    }
}

pub(super) struct Rows<'a> {
    pub sweep: &'a Sweep,
    pub budget: &'a Budget,
    pub format: Format,
    /// The names of [`Answer::csv_cells`].
    pub csv_columns: Vec<&'static str>,
    /// The heading over [`Answer::table_row`], or `None` to tell each answer in full.
    pub table_heading: Option<String>,
    /// The JSON keys that are `null` in a row with no answer.
    pub answer_keys: &'static [&'static str],
}

#[derive(Serialize)]
struct JsonRow<'a, A> {
    #[serde(flatten)]
    answer: &'a A,
    params: &'a Json,
}

/// An answer on its way out. In a long range the wording takes as long as the work, so it is done on all cores too.
enum Ready<A> {
    /// The lines of this many rows.
    Json(Vec<u8>, u64),
    Line(String),
    Cells(Vec<String>),
    InFull(A),
}

/// A row, from its work until it is printed.
type Pending<'s, T> = (Settings, Result<T, Fault<'s>>);

impl Rows<'_> {
    /// `work` gives an answer and the values of the parameters. `review` sees each answer, with the number of its
    /// row, before it is printed. Also tells whether every row was reached.
    pub fn run<'s, A: Answer>(
        &self,
        work: impl Fn(&Settings) -> Result<(A, Json), Fault<'s>> + Sync,
        mut review: impl FnMut(u64, &mut A),
    ) -> Result<(Exit, bool), Error> {
        let (mut out, mut waiting, mut batch) = (Out::new(), self.sweep.settings().peekable(), 1);
        let (mut done, mut exit, mut faults, mut first_fault) = (0, Exit::Done, 0_u64, None);
        while let Some(next) = waiting.peek() {
            let (began, at_once) = (self.budget.elapsed(), batch.min(self.most_at_once(next)));
            let in_a_piece = if at_once > 1 { at_once.div_ceil(PIECES_FOR_A_CORE * parallel::cores()) } else { 1 };
            let mut rows = waiting.by_ref().take(at_once);
            let pieces = std::iter::repeat_with(|| Vec::from_iter(rows.by_ref().take(in_a_piece)));
            let worked = |settings| {
                let result = work(&settings);
                (settings, result)
            };
            let pieces = pieces.take_while(|piece| !piece.is_empty()).collect();
            let mut pieces = parallel::map(pieces, |piece| Vec::from_iter(piece.into_iter().map(worked)));
            for (row, (_, result)) in (done..).zip(pieces.iter_mut().flatten()) {
                result.iter_mut().for_each(|(answer, _)| review(row, answer));
            }
            let pieces = parallel::map(pieces, |piece| self.prepare(piece));
            for (settings, result) in pieces.into_iter().collect::<io::Result<Vec<_>>>()?.into_iter().flatten() {
                let rows = if let Ok(Ready::Json(_, rows)) = result { rows } else { 1 };
                let row_exit = result.as_ref().err().map(|fault| fault.row_exit().filter(|_| self.sweep.is_range()));
                if done == 0 && row_exit != Some(None) {
                    self.print_heading(&mut out)?;
                }
                match (result, row_exit.flatten()) {
                    (Ok(ready), _) => self.print_answer(&settings, ready, &mut out)?,
                    (Err(fault), Some(row_exit)) => {
                        self.print_fault(&settings, &fault.problem.message(), &mut out)?;
                        (exit, faults) = (exit.max(row_exit), faults + 1);
                        first_fault.get_or_insert((self.sweep.label(&settings), fault));
                    }
                    (Err(fault), None) => {
                        out.flush()?;
                        return Ok((exit.max(fault.report()), false));
                    }
                }
                done += rows;
            }
            out.flush()?;
            if waiting.peek().is_some() {
                self.budget.progress(|| format!("{} of {} rows", grouped(done), grouped(self.sweep.count())));
                self.budget.check()?;
                let is_quick = self.budget.elapsed() - began < BATCH_SECONDS;
                batch = if is_quick { (batch * 4).min(LARGEST_BATCH) } else { (batch / 2).max(parallel::cores()) };
            }
        }
        if let Some((label, fault)) = first_fault {
            tell(&format!("No answer in {} of {}. The first is {label}:", grouped(faults), counted(done, "row")));
            fault.report();
        }
        Ok((exit, true))
    }

    /// Decks that each fit in memory may not fit side by side.
    fn most_at_once(&self, next: &Settings) -> usize {
        let bytes = next.size().unwrap_or(1).saturating_mul(Round::BYTES_PER_CARD);
        match usize::try_from(self.budget.memory_bytes() / bytes) {
            Ok(fitting @ 1..) => fitting,
            _ => usize::MAX,
        }
    }

    /// The values of the parameters that have a range.
    fn ranged(&self, settings: &Settings) -> impl Iterator<Item = String> {
        self.sweep.cells(settings).into_iter().skip(usize::from(self.sweep.sizes.is_some()))
    }

    fn twins(&self) -> impl Iterator<Item = usize> {
        twinned(&self.csv_columns, most_cards(self.sweep)).into_iter()
    }

    fn csv_row(&self, settings: &Settings, cells: Vec<String>, error: &str) -> Vec<String> {
        let twins: Vec<String> = self.twins().map(|index| twin_cell(&cells[index])).collect();
        self.ranged(settings).chain(cells).chain(twins).chain([error.into()]).collect()
    }

    fn in_columns(&self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let sizes = self.sweep.sizes.iter().map(|sizes| sizes.end().to_string().len());
        let ranges = self.sweep.ranges.iter().map(|(name, values)| values.width().max(name.len()));
        sizes.chain(ranges).zip(cells).map(|(width, cell)| format!("{:>width$}  ", printable(cell.as_ref()))).collect()
    }

    fn print_heading(&self, out: &mut Out) -> io::Result<()> {
        match (self.format, &self.table_heading) {
            (Format::Csv, _) => {
                let is_taken = |name: &str| {
                    self.csv_columns.contains(&name)
                        || name == "error"
                        || self.twins().any(|index| name == twin_name(self.csv_columns[index]))
                };
                let ranged = self.sweep.ranges.iter().map(|(name, _)| name);
                let ranged = ranged.map(|name| if is_taken(name) { format!("param {name}") } else { name.clone() });
                let twins = self.twins().map(|index| twin_name(self.csv_columns[index]));
                out.csv(
                    ranged.chain(self.csv_columns.iter().map(ToString::to_string)).chain(twins).chain(["error".into()]),
                )
            }
            (Format::Text, Some(heading)) if self.sweep.is_range() => {
                writeln!(out, "{STRONG}{}{heading}{STRONG:#}", self.in_columns(self.sweep.columns()))
            }
            _ => Ok(()),
        }
    }

    fn prepare<'s, A: Answer>(&self, piece: Vec<Pending<'s, (A, Json)>>) -> io::Result<Vec<Pending<'s, Ready<A>>>> {
        let (mut prepared, size) = (Vec::new(), piece.len());
        for (settings, result) in piece {
            let (Ok((answer, params)), Format::Json) = (&result, self.format) else {
                let ready = result.map(|(answer, _)| self.worded(&settings, answer));
                prepared.push((settings, ready));
                continue;
            };
            if !matches!(prepared.last(), Some((_, Ok(Ready::Json(..))))) {
                let room = if prepared.is_empty() { 320 * size } else { 320 };
                prepared.push((settings, Ok(Ready::Json(Vec::with_capacity(room), 0))));
            }
            if let Some((_, Ok(Ready::Json(lines, rows)))) = prepared.last_mut() {
                serde_json::to_writer(&mut *lines, &JsonRow { answer, params })?;
                lines.push(b'\n');
                *rows += 1;
            }
        }
        Ok(prepared)
    }

    fn worded<A: Answer>(&self, settings: &Settings, answer: A) -> Ready<A> {
        if self.format == Format::Csv {
            Ready::Cells(self.csv_row(settings, answer.csv_cells(), ""))
        } else if self.sweep.is_range() && self.table_heading.is_some() {
            Ready::Line(format!("{}{}\n", self.in_columns(self.sweep.cells(settings)), answer.table_row()))
        } else {
            Ready::InFull(answer)
        }
    }

    fn print_answer(&self, settings: &Settings, ready: Ready<impl Answer>, out: &mut Out) -> io::Result<()> {
        match ready {
            Ready::Json(lines, _) => out.write_all(&lines),
            Ready::Line(line) => out.write_all(line.as_bytes()),
            Ready::Cells(cells) => out.csv(cells),
            Ready::InFull(answer) if self.sweep.is_range() => {
                writeln!(out, "{FAINT}{}{FAINT:#}", self.sweep.label(settings))?;
                answer.tell(out)?;
                writeln!(out)
            }
            Ready::InFull(answer) => answer.tell(out),
        }
    }

    fn print_fault(&self, settings: &Settings, message: &str, out: &mut Out) -> io::Result<()> {
        match self.format {
            Format::Json => {
                let params: Json =
                    settings.params.iter().map(|(name, value)| (name.clone(), value.to_json())).collect();
                let mut row = json!({"n": settings.size().map(elmsley_core::json::integer)});
                self.answer_keys.iter().for_each(|&key| row[key] = Json::Null);
                (row["params"], row["error"]) = (params, message.into());
                out.json(&row)
            }
            Format::Csv => {
                let mut cells = vec![String::new(); self.csv_columns.len()];
                cells[0] = settings.size().map(|size| size.to_string()).unwrap_or_default();
                out.csv(self.csv_row(settings, cells, message))
            }
            Format::Text => {
                let lead = match self.table_heading {
                    Some(_) => self.in_columns(self.sweep.cells(settings)),
                    None => format!("{}: ", self.sweep.label(settings)),
                };
                writeln!(out, "{lead}{FAINT}none: {}{FAINT:#}", printable(message))
            }
        }
    }
}

/// One labelled line of detail under an answer.
pub(super) fn detail(out: &mut Out, label: &str, text: &str) -> io::Result<()> {
    out.hanging(&format!("  {FAINT}{label:7}{FAINT:#}  "), text)
}

/// Factors for a spreadsheet, such as `2^3 * 5`.
pub(super) fn plain_factors(factors: &elmsley_stacks::perm::Factored) -> String {
    factors.to_string().replace('×', "*")
}
