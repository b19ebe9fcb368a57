//! A performance's cues as text. The table is drawn when there is something to say about it, not after every move.

use std::io::{self, Write};

use anstyle::Style;
use elmsley_core::text::{counted, printable};
use elmsley_lang::program::CardId;
use elmsley_teach::perform::{CueKind, Need, Options, Outcome, Performance, Picture, Request};

use super::drawing::{self, Keys};
use crate::cli::output::{BAD, FAINT, GOOD, Out, STRONG, UNSURE};

const PATTER: Style = Style::new().italic();
const MOST_LISTED: usize = 100;
/// Kinds of move that are told between one drawing and the next.
const MOST_TOLD: usize = 4;

/// What is waiting to be printed comes out in the order of the first four fields.
#[derive(Default)]
pub(super) struct Stage {
    /// Each is told once, with how often it was done.
    moves: Vec<(String, usize)>,
    table: Option<Picture>,
    /// Patter waits for the next cue, which decides how the table above it is drawn.
    patter: Option<String>,
    /// The latest claim, and how often it has been met again since it was printed.
    claim: (String, usize),
    has_untold_moves: bool,
    /// They may give the method away, so they are kept for the end.
    reports: Vec<String>,
    traces: bool,
    /// The table as it was last drawn.
    drawn: Vec<String>,
    has_moved: bool,
    /// The last thing printed was a picture for the spectator, which the table must not push off the screen.
    is_showing: bool,
    is_in_list: bool,
    has_explained_secrets: bool,
}

impl Stage {
    pub fn new(traces: bool) -> Self {
        Stage { traces, has_moved: true, ..Stage::default() }
    }

    pub fn show(&mut self, cue: &CueKind, performance: &Performance, out: &mut Out) -> io::Result<()> {
        match cue {
            CueKind::Move { step, told, .. } => self.tell_move(step, told, performance, out)?,
            CueKind::Say { text } => {
                self.finish_patter(out)?;
                self.has_moved |= performance.marks_cards();
                self.look(performance);
                self.patter = Some(text.clone());
            }
            CueKind::Seal => {
                self.flush(out)?;
                self.paragraph(
                    &format!("{UNSURE}A prediction is sealed in an envelope, and laid down.{UNSURE:#}"),
                    out,
                )?;
            }
            CueKind::Open { text } => {
                self.catch_up(performance, out)?;
                let text = format!("The envelope is opened. It says: {STRONG}{}{STRONG:#}", printable(text));
                self.paragraph(&text, out)?;
            }
            CueKind::Think { told, view, .. } => {
                (self.table, self.has_moved) = (Some(performance.picture(Some(view))), false);
                self.flush(out)?;
                out.hanging("", &format!("{FAINT}{} Do not type it.{FAINT:#}", printable(told)))?;
            }
            // Those that lie face up in a secret pile are drawn with the rest of the table.
            CueKind::Peek { cards, view, .. } if view.cards().all(|card| card.is_up || !cards.contains(&card.id)) => {
                (self.table, self.has_moved) = (Some(performance.picture(None)), false);
            }
            CueKind::Peek { cards, view, .. } => {
                self.table.take_if(|table| table.view.cards().all(|card| card.face.is_none()));
                self.flush(out)?;
                self.paragraph(&format!("{UNSURE}For your eyes only:{UNSURE:#}"), out)?;
                self.draw(&groups_with(cards, &performance.picture(Some(view))), out)?;
                self.is_showing = true;
            }
            CueKind::Reveal { told, .. } => {
                let picture = performance.picture(None);
                if self.table.as_ref().is_none_or(|table| table.view != picture.view) {
                    self.finish_patter(out)?;
                }
                (self.table, self.has_moved) = (Some(picture), false);
                if let Some(told) = told {
                    self.flush(out)?;
                    self.paragraph(told, out)?;
                }
            }
            CueKind::Claim { told, .. } if *told == self.claim.0 && self.patter.is_none() => self.claim.1 += 1,
            CueKind::Claim { told, .. } => {
                self.catch_up(performance, out)?;
                self.claim = (told.clone(), 0);
                self.list_item(&format!("{GOOD}✓{GOOD:#} "), told, out)?;
            }
            CueKind::Report { label, value } => self.reports.push(format!("{label}: {value}")),
            CueKind::Request(request) => self.request(request, performance, out)?,
            CueKind::End { outcome, text, reason } => {
                self.catch_up(performance, out)?;
                std::mem::take(&mut self.reports).iter().try_for_each(|report| self.list_item("· ", report, out))?;
                let style = match outcome {
                    Outcome::Works => GOOD,
                    Outcome::Fails | Outcome::NoFit => BAD,
                    Outcome::Dropped | Outcome::Endless => UNSURE,
                };
                self.paragraph(&format!("{style}{}{style:#}", printable(text)), out)?;
                if let Some(reason) = reason.as_ref().filter(|_| self.traces) {
                    out.hanging("", &printable(reason))?;
                }
            }
        }
        Ok(())
    }

    fn tell_move(&mut self, step: &str, told: &str, performance: &Performance, out: &mut Out) -> io::Result<()> {
        self.finish_patter(out)?;
        (self.table, self.has_moved, self.is_showing) = (None, true, false);
        if self.traces {
            let step = if step.is_empty() { "start".into() } else { printable(step) };
            self.paragraph(&format!("{FAINT}{step}{FAINT:#}"), out)?;
            self.drawn.clear();
            return self.catch_up(performance, out);
        }
        if let Some((_, times)) = self.moves.iter_mut().find(|(earlier, _)| earlier == told) {
            *times += 1;
        } else if self.moves.len() == MOST_TOLD {
            self.has_untold_moves = true;
        } else if !told.is_empty() {
            self.moves.push((told.into(), 1));
        }
        Ok(())
    }

    fn request(&mut self, request: &Request, performance: &Performance, out: &mut Out) -> io::Result<()> {
        let mut keys = Keys::default();
        if let Options::Listed { choices } = &request.options {
            keys.extend(choices.iter().filter_map(|choice| Some((choice.card?, choice.key.clone()))));
        }
        if !self.is_showing {
            (self.table, self.has_moved) = (Some(performance.picture(None)), false);
        }
        if request.patter.is_none() && request.prompt.is_some() {
            self.finish_patter(out)?;
            self.patter.clone_from(&request.prompt);
        }
        self.flush_with(&keys, out)?;
        if request.need == Need::Again || request.prompt.is_none() {
            self.paragraph(&printable(&request.question), out)?;
        }
        name_the_options(&request.options, out)?;
        if request.need == Need::Secret && !std::mem::replace(&mut self.has_explained_secrets, true) {
            out.hanging("", &format!("{FAINT}This only moves the cards. The magician does not hear it.{FAINT:#}"))?;
        }
        Ok(())
    }

    fn look(&mut self, performance: &Performance) {
        if std::mem::take(&mut self.has_moved) || self.table.is_some() {
            self.table = Some(performance.picture(None));
        }
    }

    /// Draws the table as it is now, if that is news, with all else that is waiting.
    fn catch_up(&mut self, performance: &Performance, out: &mut Out) -> io::Result<()> {
        self.look(performance);
        self.flush(out)
    }

    fn finish_patter(&mut self, out: &mut Out) -> io::Result<()> {
        if self.patter.is_some() { self.flush(out) } else { Ok(()) }
    }

    pub fn flush(&mut self, out: &mut Out) -> io::Result<()> {
        self.flush_with(&Keys::default(), out)
    }

    fn flush_with(&mut self, keys: &Keys, out: &mut Out) -> io::Result<()> {
        let with_count = |(told, times): (String, usize)| match times {
            1 => told,
            _ => format!("{} ({}).", told.trim_end_matches('.'), counted(times, "time")),
        };
        let mut moves = Vec::from_iter(self.moves.drain(..).map(with_count));
        moves.extend(std::mem::take(&mut self.has_untold_moves).then(|| "And so on.".into()));
        if !moves.is_empty() {
            self.paragraph(&format!("{FAINT}{}{FAINT:#}", printable(&moves.join(" "))), out)?;
        }
        let lines = self.table.take().map(|picture| drawing::table(&picture, keys));
        if let Some(lines) = lines.filter(|lines| !lines.is_empty() && *lines != self.drawn) {
            writeln!(out)?;
            self.draw(&lines, out)?;
            self.drawn = lines;
        }
        if let Some(patter) = self.patter.take() {
            self.paragraph(&format!("{PATTER}“{}”{PATTER:#}", printable(&patter)), out)?;
        }
        match std::mem::take(&mut self.claim.1) {
            0 => Ok(()),
            times => {
                let text = format!("{} ({})", self.claim.0, counted(times, "more time"));
                self.list_item(&format!("{GOOD}✓{GOOD:#} "), &text, out)
            }
        }
    }

    fn draw(&mut self, lines: &[String], out: &mut Out) -> io::Result<()> {
        self.is_in_list = false;
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))
    }

    fn paragraph(&mut self, text: &str, out: &mut Out) -> io::Result<()> {
        self.is_in_list = false;
        writeln!(out)?;
        out.hanging("", text)
    }

    fn list_item(&mut self, lead: &str, text: &str, out: &mut Out) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_in_list, true) {
            writeln!(out)?;
        }
        out.hanging(lead, &printable(text))
    }
}

pub(super) fn title(text: &str, out: &mut Out) -> io::Result<()> {
    out.hanging("", &format!("{STRONG}{}{STRONG:#}", printable(text)))
}

/// Says what the numbers stand for, where the table does not show it.
fn name_the_options(options: &Options, out: &mut Out) -> io::Result<()> {
    let Options::Listed { choices } = options else { return Ok(()) };
    let unclear = choices.iter().filter(|choice| choice.key != choice.label && choice.card.is_none());
    unclear
        .take(MOST_LISTED)
        .try_for_each(|choice| out.hanging(&format!("{:>4}  ", choice.key), &printable(&choice.label)))
}

fn groups_with(cards: &[CardId], picture: &Picture) -> Vec<String> {
    let cards: rustc_hash::FxHashSet<CardId> = cards.iter().copied().collect();
    let holding = picture.view.groups.iter().filter(|group| group.cards().any(|card| cards.contains(&card.id)));
    holding.flat_map(|group| drawing::group(group, &Keys::default(), &[])).collect()
}
