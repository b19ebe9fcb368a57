//! `elmsley perform`.

use std::io::Write;

use elmsley_teach::perform::{Cue, CueKind, Outcome, Performance};
use elmsley_teach::view::View;
use serde::Serialize;

use super::spectator::{Spectator, Turn};
use super::stage::{Stage, title};
use crate::cli::error::{Error, Exit};
use crate::cli::limits::LimitArgs;
use crate::cli::numbers::SeedArgs;
use crate::cli::output::{FAINT, Out};
use crate::cli::program::{SettingArgs, load, read_source, troubled};

pub(super) const EXAMPLES: &str = "Examples:
  elmsley perform twenty-one
  elmsley perform out-of-body --set n=3
  elmsley perform eight-faros -n 16 --set faros=4

At a free choice, `any` lets the computer pick, `these` lets it pick for a run of choices, and `rest` from then on.
`undo` takes back an answer, and `quit` stops.";

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A .trick file, a name from `list`, or the program itself
    program: String,
    /// For the author: quote each move and draw the table after it, and say why a trick fails
    #[arg(long)]
    trace: bool,
    /// One JSON object a line for each cue, for a program that plays the spectator
    #[arg(long, conflicts_with = "trace")]
    json: bool,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    settings: SettingArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let source = read_source(&self.program)?;
        let trick = load(&source, self.settings.sweep_for(&source)?.single()?)?;
        let (program, seed) = (&trick.program, self.seed.seed_for(&source)?);
        let start = Performance::new(&source, &trick.settings, seed).map_err(|error| trick.error(error))?;
        let (mut performance, mut stage) = (start.clone(), Stage::new(self.trace));
        let (mut spectator, mut out, budget) = (Spectator::new(self.json), Out::new(), self.limits.budget());
        if let Some(text) = program.title.as_deref().filter(|_| !self.json) {
            title(text, &mut out)?;
        }
        let mut is_private = false;
        let exit = loop {
            let cue = match performance.next(&budget) {
                Ok(cue) => cue,
                Err(trouble) => {
                    stage.flush(&mut out).and_then(|()| out.flush())?;
                    return Err(troubled(&source, trouble));
                }
            };
            let mut turn = Turn::GoesOn;
            // A thought or a peek takes no reply, so nothing else would give it time.
            let was_private =
                std::mem::replace(&mut is_private, matches!(cue.kind, CueKind::Think { .. } | CueKind::Peek { .. }));
            if cue.waits || was_private && !matches!(cue.kind, CueKind::Request(_)) {
                stage.flush(&mut out)?;
                turn = spectator.wait(&mut out)?;
            }
            if let Turn::GoesOn = turn {
                if self.json {
                    out.json(&with_table(&cue, &performance))
                } else {
                    stage.show(&cue.kind, &performance, &mut out)
                }?;
                turn = match cue.kind {
                    CueKind::Request(request) => spectator.answer(&request, &mut performance, &budget, &mut out)?,
                    CueKind::End { outcome: Outcome::NoFit, .. } if spectator.wants_to_take_back(&mut out)? => {
                        Turn::TakesBack
                    }
                    CueKind::End { outcome: Outcome::Works | Outcome::Dropped, .. } => break Exit::Done,
                    CueKind::End { outcome: Outcome::Fails | Outcome::NoFit, .. } => break Exit::Fails,
                    CueKind::End { outcome: Outcome::Endless, .. } => break Exit::Unknown,
                    _ => Turn::GoesOn,
                };
            }
            match turn {
                Turn::GoesOn => {}
                Turn::Leaves => break Exit::Done,
                Turn::TakesBack => {
                    (performance, stage) = (start.clone(), Stage::new(self.trace));
                    spectator.take_back(&mut performance, &budget).map_err(|trouble| troubled(&source, trouble))?;
                }
            }
        };
        if !self.json && program.shuffles() {
            writeln!(out, "{FAINT}For the same shuffles again, give --seed {seed}{FAINT:#}")?;
        }
        out.flush()?;
        Ok(exit)
    }
}

/// A cue for a program, with the table when there is something to answer or nothing more to come.
#[derive(Serialize)]
struct CueLine<'c> {
    #[serde(flatten)]
    cue: &'c Cue,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<View>,
}

fn with_table<'c>(cue: &'c Cue, performance: &Performance) -> CueLine<'c> {
    let has_table = matches!(cue.kind, CueKind::Request(_) | CueKind::End { .. });
    CueLine { cue, view: has_table.then(|| performance.view()) }
}
