//! `elmsley order`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use elmsley_core::text::{counted, grouped};
use elmsley_lang::compile::Settings;
use elmsley_stacks::perm::pictures::{self, Plot};
use elmsley_stacks::perm::{self, CycleList, Simulation, spoken};
use num_bigint::BigUint;

use super::rows::{Answer, Rows, Script, detail, plain_factors};
use crate::cli::error::{Error, Exit};
use crate::cli::files;
use crate::cli::limits::LimitArgs;
use crate::cli::output::{FAINT, FormatArgs, GOOD, Out, STRONG, spaced};
use crate::cli::program::{SettingArgs, Sweep, read_source, warn};
use crate::service::{Order, OrderExtras};

pub(super) const EXAMPLES: &str = "Examples:
  elmsley order 'faro out'
  elmsley order deal-and-duck -n 11 --cycles --simulate
  elmsley order 'pattern \"DU\"' -n 2..99 --svg orders.svg
  elmsley order 'cut 7; increment 3; reverse' -n 10^18 --json";

/// The lengths of cycle that are told in words. JSON and CSV have them all.
const MOST_LENGTHS_TOLD: usize = 8;
/// What fits on one line after its label.
const LONGEST_DETAIL: usize = 68;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// One round: a .trick file, - for standard input, a name from `list`, or the program itself
    program: String,
    /// List the cycles, and the length of each card's cycle
    #[arg(long)]
    cycles: bool,
    /// Repeat the round until the deck is back, showing each round of a small deck
    #[arg(long)]
    simulate: bool,
    /// Draw the cycles; for a range, plot the orders on a log scale
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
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
        let sweep = self.settings.sweep_for(&source)?;
        if let Some(svg) = &self.svg {
            let inputs = [&self.program].into_iter().chain(&self.settings.deck);
            inputs.into_iter().try_for_each(|input| files::keep_apart(Path::new(input), svg))?;
        }
        let (script, budget) = (Script::new(&source)?, self.limits.budget());
        let mut csv_columns = vec!["n", "order", "factors", "cycle_type", "turning_cycles", "parity"];
        csv_columns.extend(sweep.is_range().then_some("record"));
        csv_columns.extend(["cycles", "cycle_lengths"].into_iter().filter(|_| self.cycles));
        csv_columns.extend(self.simulate.then_some("simulated"));
        let table_heading = (!self.cycles && !self.simulate).then(|| "order".into());
        let format = self.format.format();
        let rows = Rows { sweep: &sweep, budget: &budget, format, csv_columns, table_heading, answer_keys: &["order"] };

        let extras = OrderExtras { cycles: self.cycles, simulate: self.simulate };
        let (title, picture) = (OnceLock::new(), OnceLock::new());
        // Where only the size changes, one program serves every row that needs no real cards.
        let is_alike = sweep.sizes.is_some() && sweep.ranges.is_empty() && !self.cycles && !self.simulate;
        let shared = if is_alike { script.compile(&sweep.first()).ok() } else { None };
        let work = |settings: &Settings| {
            // The first row goes the long way, which gives the warnings and the title.
            if let (Some(program), Some(size), Some(_)) = (&shared, settings.size(), title.get()) {
                let order = perm::Order::at_size(program, size, &budget).map_err(|problem| script.fault(problem))?;
                if let Some(order) = order {
                    return Ok((Order { order, record: None, cycles: None, simulation: None }, program.params_json()));
                }
            }
            let program = script.compile(settings)?;
            title.get_or_init(|| {
                warn(&program);
                pictures::title(&program)
            });
            let row = Order::of(&program, extras, &budget).map_err(|problem| script.fault(problem))?;
            if self.svg.is_some() && !sweep.is_range() {
                let drawn = pictures::cycles(&program, &row.order, &budget).map_err(|problem| script.fault(problem))?;
                picture.get_or_init(|| drawn);
            }
            Ok((row, program.params_json()))
        };
        let (axis, first) = axis(&sweep);
        let mut plot = self.svg.as_ref().map(|_| Plot::new(axis, first, first + i128::from(sweep.count() - 1)));
        let mut highest = BigUint::ZERO;
        let (exit, is_complete) = rows.run(work, |index, row| {
            let is_record = row.order.rounds > highest;
            if is_record {
                highest.clone_from(&row.order.rounds);
            }
            row.record = sweep.is_range().then_some(is_record);
            if let Some(plot) = &mut plot {
                plot.add(first + i128::from(index), &row.order.factors, is_record);
            }
        })?;
        if let (Some(path), Some(plot), Some(title), true) = (&self.svg, plot, title.get(), is_complete) {
            files::write(path, picture.into_inner().unwrap_or_else(|| plot.draw(title)))?;
        }
        Ok(exit)
    }
}

/// What runs along the bottom of a plot, and its first value.
fn axis(sweep: &Sweep) -> (&str, i128) {
    match (&sweep.sizes, &sweep.ranges[..]) {
        (Some(sizes), []) => ("cards", (*sizes.start()).into()),
        (None, [(name, values)]) if let Some(start) = values.start_of_range() => (name, start.into()),
        _ => ("row", 1),
    }
}

impl Answer for Order {
    fn csv_cells(&self) -> Vec<String> {
        let perm::Order { cards, cycle_type, factors, rounds } = &self.order;
        let powers = |counts: Vec<(u64, u64)>| spaced(counts.iter().map(|(length, count)| format!("{length}^{count}")));
        let mut cells = vec![cards.to_string(), rounds.to_string(), plain_factors(factors)];
        cells.extend([cycle_type.counts_by_length(), cycle_type.turning_counts()].map(powers));
        cells.push(self.order.parity().into());
        cells.extend(self.record.map(|record| record.to_string()));
        if let Some(list) = &self.cycles {
            // Square brackets, since a spreadsheet reads (1) as a negative number.
            let cycles = list.cycles().map(|cycle| format!("[{}]", spaced(cycle.positions.iter().map(|at| at + 1))));
            cells.extend([spaced(cycles), spaced(&list.lengths)]);
        }
        cells.extend(self.simulation.as_ref().map(|simulation| simulation.rounds.to_string()));
        cells
    }

    fn table_row(&self) -> String {
        match self.record {
            Some(true) => format!("{:<8}  {GOOD}record{GOOD:#}", self.order.rounds),
            _ => self.order.rounds.to_string(),
        }
    }

    fn tell(&self, out: &mut Out) -> io::Result<()> {
        let order = &self.order;
        writeln!(out, "{STRONG}{}.{STRONG:#}", order.sentence())?;
        let is_prime = order.factors.to_string() == order.rounds.to_string();
        let factors = if is_prime { String::new() } else { format!(" = {}", order.factors) };
        detail(out, "order", &format!("{}{factors}", order.rounds))?;
        let cycles = order.cycles_in_words(MOST_LENGTHS_TOLD);
        detail(out, "cycles", &if cycles.len() > LONGEST_DETAIL { cycles.replace(", ", "\n") } else { cycles })?;
        detail(out, "parity", order.parity())?;
        if let Some(rounds) = order.rounds_ignoring_faces() {
            let rounds = if rounds == BigUint::from(1_u8) {
                "1 round".into()
            } else {
                format!("{} rounds", spoken(&rounds.to_string()))
            };
            detail(out, "faces", &format!("every card is in its place after {rounds}, but some are then face up"))?;
        }
        self.cycles.iter().try_for_each(|cycles| tell_cycles(cycles, out))?;
        self.simulation.iter().try_for_each(|simulation| tell_simulation(simulation, out))
    }
}

fn tell_cycles(list: &CycleList, out: &mut Out) -> io::Result<()> {
    writeln!(
        out,
        "\n{STRONG}Cycles.{STRONG:#} Each round takes a card to the next position, and the last to the first:"
    )?;
    for cycle in list.cycles() {
        let mut line = format!("({})", spaced(cycle.positions.iter().map(|position| position + 1)));
        if let Some(faces) = list.faces() {
            line += &format!(" is {}", spaced(cycle.positions.iter().map(|&position| faces[position as usize])));
        }
        out.hanging("  ", &(line + if cycle.turns { ", turning" } else { "" }))?;
    }
    writeln!(out, "\n{STRONG}The length of each card's cycle,{STRONG:#} from the top:")?;
    out.hanging("  ", &spaced(&list.lengths))
}

fn tell_simulation(simulation: &Simulation, out: &mut Out) -> io::Result<()> {
    let rounds = counted(simulation.rounds, "round");
    writeln!(out, "\n{STRONG}Simulated:{STRONG:#} the deck is first back after {rounds}.")?;
    let width = simulation.decks.len().to_string().len();
    let card_width = simulation.decks.iter().flatten().map(|card| card.to_string().len()).max().unwrap_or(0);
    for (round, deck) in (1..).zip(&simulation.decks) {
        let lead = format!("  {FAINT}round {round:>width$}{FAINT:#}  ");
        // In columns where a round fits on a line, so that the eye can follow one position down the page.
        if deck.len() * (card_width + 1) <= LONGEST_DETAIL {
            writeln!(out, "{lead}{}", spaced(deck.iter().map(|card| format!("{:>card_width$}", card.to_string()))))?;
        } else {
            out.hanging(&lead, &spaced(deck))?;
        }
    }
    match simulation.rounds - simulation.decks.len() as u64 {
        more @ 1.. if !simulation.decks.is_empty() => writeln!(out, "  {FAINT}and {} more{FAINT:#}", grouped(more)),
        _ => Ok(()),
    }
}
