//! A performance, played again from its start with every reply so far.

use elmsley_core::budget::Budget;
use elmsley_lang::compile::Settings;
use elmsley_lang::play::Replay;
use elmsley_teach::perform::{self, CueKind, Performance};
use elmsley_teach::view::View;
use serde::Deserialize;

use super::scene::{Cue, Scene};
use super::timeline::require_room;
use super::touches::touches;
use crate::service::{Error, Request, WrittenTrick};

/// The page asks again when it has played these.
const MOST_SCENES: usize = 120;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Perform {
    trick: WrittenTrick,
    /// `null` leaves a loop of choices to chance.
    replies: Vec<Option<String>>,
    /// How many cues the page has played, not counting requests.
    seen: usize,
}

impl Request for Perform {
    /// The cues that the page has not seen, up to the next request or the end.
    type Reply = Vec<Scene>;

    fn answer(mut self, budget: &Budget) -> Result<Vec<Scene>, Error> {
        let opened = self.trick.open()?;
        let performance = Performance::new(&opened.source, &opened.settings, opened.seed()?);
        let mut performance = performance.map_err(|error| Error::in_source(&opened.source, error))?.recorded();
        let (mut replies, mut scenes, mut peeked) = (self.replies.iter(), Vec::new(), None);
        while scenes.len() < MOST_SCENES {
            budget.check()?;
            let cue = performance.next(budget).map_err(|trouble| Error::in_source(&opened.source, trouble))?;
            require_room(performance.pile_sizes())?;
            let is_request = matches!(cue.kind, CueKind::Request(_));
            let is_last = is_request || matches!(cue.kind, CueKind::End { .. });
            // The cards that an answer needs stay in sight while it is asked for.
            let still_shown = peeked.take().filter(|_| is_request);
            if let CueKind::Peek { view, .. } = &cue.kind {
                peeked = Some(view.clone());
            }
            if is_request && let Some(reply) = replies.next() {
                match reply.as_ref().map(|reply| performance.reply(reply, budget)) {
                    None => performance.leave_loop_to_chance(budget),
                    Some(Ok(())) => {}
                    Some(Err(text)) => {
                        return Ok(vec![Scene::new(
                            performance.picture(still_shown.as_ref()),
                            false,
                            Cue::Refused { text },
                        )]);
                    }
                }
            } else if !is_last && self.seen > 0 {
                self.seen -= 1;
            } else {
                scenes.push(scene(cue, still_shown, &performance, &opened.settings, budget));
                if is_last {
                    break;
                }
            }
        }
        Ok(scenes)
    }
}

fn scene(
    perform::Cue { waits, kind, .. }: perform::Cue,
    still_shown: Option<View>,
    performance: &Performance,
    settings: &Settings,
    budget: &Budget,
) -> Scene {
    let picture = match &kind {
        CueKind::Think { view, .. } | CueKind::Peek { view, .. } => performance.picture(Some(view)),
        _ => performance.picture(still_shown.as_ref()),
    };
    let cue = match kind {
        CueKind::Move { told, manner, spelling, .. } => Cue::Move { told, manner, spelling },
        CueKind::Say { text } => Cue::Say { text },
        CueKind::Seal => Cue::Seal,
        CueKind::Open { text } => Cue::Open { text },
        CueKind::Think { told, options, .. } => Cue::Think { told, options: options.into() },
        CueKind::Peek { cards, .. } => Cue::Peek { cards },
        CueKind::Reveal { told, .. } => Cue::Reveal { told },
        CueKind::Claim { told, .. } => Cue::Claim { told },
        CueKind::Report { label, value } => Cue::Report { label, value },
        CueKind::Request(request) => Cue::Request {
            touches: touches(performance, &request, &picture.view, budget),
            any_reply: performance.any_reply(),
            is_one_of_many: request.is_one_of_many,
            need: request.need,
            prompt: request.prompt,
            question: request.question,
            options: request.options.into(),
        },
        CueKind::End { outcome, text, .. } => {
            let replay = performance.decisions().map(|answers| Replay { settings: settings.clone(), answers });
            Cue::End { outcome, text, replay: replay.map(|replay| replay.to_json().to_string()) }
        }
    };
    Scene::new(picture, waits, cue)
}
