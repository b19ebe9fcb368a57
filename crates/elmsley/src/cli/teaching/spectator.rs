//! The spectator's side of a performance in a terminal: replies, waits, and taking a reply back.

use std::io::{self, IsTerminal, Write};

use elmsley_core::budget::Budget;
use elmsley_core::text::{printable, visible_width};
use elmsley_lang::play::Trouble;
use elmsley_teach::perform::{CueKind, Performance, Request};
use serde::Serialize;

use crate::cli::error::Error;
use crate::cli::input::{is_farewell, read_line};
use crate::cli::output::{FAINT, Out, PAGE_WIDTH, STRONG};

pub(super) enum Turn {
    GoesOn,
    TakesBack,
    Leaves,
}

struct Given {
    /// `None` left a loop of choices to chance.
    reply: Option<String>,
    /// It followed from an earlier `rest`.
    is_automatic: bool,
}

#[derive(Serialize)]
#[serde(tag = "cue", rename = "refusal")]
struct RefusalLine<'t> {
    text: &'t str,
}

#[derive(Default)]
pub(super) struct Spectator {
    speaks_json: bool,
    given: Vec<Given>,
    leaves_the_rest: bool,
    /// Nothing is waited for until the next request.
    is_hurrying: bool,
    hints_given: Vec<&'static str>,
}

impl Spectator {
    pub fn new(speaks_json: bool) -> Self {
        Spectator { speaks_json, ..Spectator::default() }
    }

    /// Only a person at a terminal is waited for.
    fn is_live(&self) -> bool {
        !self.speaks_json && io::stdin().is_terminal()
    }

    pub fn wait(&mut self, out: &mut Out) -> Result<Turn, Error> {
        if !self.is_live() || self.is_hurrying {
            return Ok(Turn::GoesOn);
        }
        self.hint("Take your time. `skip` goes straight to the next question.", out)?;
        Ok(match self.await_enter("Press Enter to go on.", out)?.as_str() {
            word if is_farewell(word) => self.leave(out)?,
            "undo" if !self.given.is_empty() => Turn::TakesBack,
            word => {
                self.is_hurrying = word == "skip";
                Turn::GoesOn
            }
        })
    }

    /// After answers that fit nothing.
    pub fn wants_to_take_back(&self, out: &mut Out) -> Result<bool, Error> {
        Ok(self.is_live()
            && self.await_enter("Type `undo` to take back your last answer, or press Enter.", out)? == "undo")
    }

    fn await_enter(&self, invitation: &str, out: &mut Out) -> Result<String, Error> {
        write!(out, "{FAINT}{invitation}{FAINT:#} ").and_then(|()| out.flush())?;
        Ok(read_line()?.map_or("quit".into(), |line| line.trim().to_lowercase()))
    }

    /// Gives a fresh performance every reply but the spectator's last.
    pub fn take_back(&mut self, performance: &mut Performance, budget: &Budget) -> Result<(), Trouble> {
        while self.given.pop().is_some_and(|given| given.is_automatic) {}
        (self.leaves_the_rest, self.is_hurrying) = (false, true);
        for given in &self.given {
            while !matches!(performance.next(budget)?.kind, CueKind::Request(_)) {}
            match &given.reply {
                Some(text) => performance.reply(text, budget).expect("it was accepted before"),
                None => performance.leave_loop_to_chance(budget),
            }
        }
        Ok(())
    }

    /// Asks until a reply is accepted.
    pub fn answer(
        &mut self,
        request: &Request,
        performance: &mut Performance,
        budget: &Budget,
        out: &mut Out,
    ) -> Result<Turn, Error> {
        let mut drawn = performance.any_reply();
        self.is_hurrying = false;
        let mut is_automatic = self.leaves_the_rest && drawn.is_some();
        loop {
            self.prompt(request, drawn.is_some(), out)?;
            let Some(typed) = (if is_automatic { Some("rest".into()) } else { read_line()? }) else {
                self.tell("", out)?;
                return self.leave(out);
            };
            if is_automatic || !self.is_live() {
                self.tell(&typed, out)?;
            }
            // An option may itself be called `any` or `quit`, so the trick gets the first look.
            let mut refusal = String::new();
            if !is_automatic {
                let Err(reason) = performance.reply(&typed, budget) else { return Ok(self.note(Some(typed), false)) };
                refusal = reason;
            }
            match typed.trim().to_lowercase().as_str() {
                word if is_farewell(word) => return self.leave(out),
                "undo" if !self.given.is_empty() => return Ok(Turn::TakesBack),
                "undo" => refusal = "There is no answer to take back.".into(),
                word @ ("these" | "rest") if request.is_one_of_many && drawn.is_some() => {
                    self.leaves_the_rest = word == "rest";
                    self.tell("I pick for you.", out)?;
                    performance.leave_loop_to_chance(budget);
                    return Ok(self.note(None, is_automatic));
                }
                word @ ("any" | "these" | "rest") => {
                    if let Some(drawn) = drawn.take() {
                        self.leaves_the_rest = word == "rest";
                        self.tell(&format!("I pick {drawn} for you."), out)?;
                        let Err(reason) = performance.reply(&drawn, budget) else {
                            return Ok(self.note(Some(drawn), is_automatic));
                        };
                        refusal = reason;
                    }
                }
                _ => {}
            }
            is_automatic = false;
            if self.speaks_json { out.json(&RefusalLine { text: &refusal }) } else { self.tell(&refusal, out) }?;
        }
    }

    fn note(&mut self, reply: Option<String>, is_automatic: bool) -> Turn {
        self.given.push(Given { reply, is_automatic });
        Turn::GoesOn
    }

    fn prompt(&mut self, request: &Request, is_free: bool, out: &mut Out) -> io::Result<()> {
        if self.speaks_json {
            return out.flush();
        }
        if is_free && !self.leaves_the_rest {
            self.hint("Type `any` to leave a choice to chance, or `rest` to leave them all.", out)?;
            if request.is_one_of_many {
                self.hint("Type `these` to leave just this run of choices to chance.", out)?;
            }
        }
        if !self.given.is_empty() {
            self.hint("Type `undo` to take back your last answer.", out)?;
        }
        let summary = request.options.summary();
        if visible_width(&summary) > PAGE_WIDTH / 2 {
            out.hanging("", &printable(&summary))?;
        } else {
            write!(out, "{} ", printable(&summary))?;
        }
        write!(out, "{STRONG}>{STRONG:#} ")?;
        out.flush()
    }

    fn hint(&mut self, text: &'static str, out: &mut Out) -> io::Result<()> {
        if self.hints_given.contains(&text) {
            return Ok(());
        }
        self.hints_given.push(text);
        writeln!(out, "{FAINT}{text}{FAINT:#}")
    }

    fn tell(&self, text: &str, out: &mut Out) -> io::Result<()> {
        if self.speaks_json { Ok(()) } else { out.hanging("", &printable(text)) }
    }

    fn leave(&self, out: &mut Out) -> Result<Turn, Error> {
        self.tell("We stop there.", out)?;
        Ok(Turn::Leaves)
    }
}
