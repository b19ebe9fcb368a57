//! What the web page asks of the engine: the service's requests, and those that only a page needs.
//!
//! Each is whole in itself, so the page can cancel one by ending its worker. `web/src/engine/protocol.ts` is
//! generated from the table below.

mod about;
mod cards;
mod host;
mod invent;
mod labs;
mod order;
mod perform;
mod scene;
mod sight;
mod survey;
#[cfg(test)]
mod tests;
mod timeline;
mod touches;
mod trick;
#[cfg(test)]
mod typescript;
mod wording;

use elmsley_core::budget::Budget;
use host::Clock;
pub use host::MEMORY_MIB;
use serde::{Deserialize, Serialize};

use crate::service::requests::{CheckDeck, DeckFile, FindRoute, Invent, Prove, SolveStack, WriteDeck};
use crate::service::{Deck, Error, Invention, Notice, Proof, Request, Route, Stack, WrittenTrick};

/// The page reads a reply on its own thread, which a longer one would freeze.
const MOST_REPLY_BYTES: usize = 24 << 20;

/// Each line has a request's name, its details, its reply, and how it is answered.
macro_rules! exchanges {
    (|$details:ident, $file:ident, $budget:ident, $tell:ident| $($name:ident: $asked:ty => $reply:ty = $answer:expr;)*) => {
        fn dispatch(
            name: &str,
            json: serde_json::Value,
            $file: &[u8],
            $budget: &Budget,
            $tell: fn(&str),
        ) -> Result<String, Error> {
            match name {
                $(stringify!($name) => {
                    #[allow(unused_variables)]
                    let $details: $asked = serde_json::from_value(json).map_err(Error::input)?;
                    let reply: Result<$reply, Error> = $answer;
                    serde_json::to_string(&Outcome::Ok(reply?)).map_err(Error::input)
                })*
                _ => Err(Error::input(format!("there is no request called `{name}`"))),
            }
        }

        #[cfg(test)]
        fn declare_exchanges(protocol: &mut typescript::Protocol) {
            $(protocol.exchange::<$asked, $reply>(stringify!($name));)*
        }
    };
}

exchanges! { |details, file, budget, tell|
    about: Nothing => about::About = Ok(about::about());
    inspect: WrittenTrick => trick::Inspection = Ok(trick::inspect(&details));
    handout: WrittenTrick => String = trick::handout(&details, budget);
    prove: Prove => Proof = details.answer(budget).map(Proof::with_charts_only);
    invent: Invent => Invention = invent::invent(details, budget, tell);
    run: timeline::PlayTimeline => timeline::Timeline = details.answer(budget);
    survey: survey::TakeSurvey => survey::Survey = details.answer(budget);
    reasons: WrittenTrick => Vec<survey::Reason> = survey::reasons(&details, budget);
    perform: perform::Perform => Vec<scene::Scene> = details.answer(budget);
    order: WrittenTrick => order::ShownOrder = order::order(&details, budget);
    read_text: Nothing => String = trick::read_text(file);
    open_trick: Nothing => WrittenTrick = WrittenTrick::from_file(file);
    save_trick: WrittenTrick => String = Ok(details.to_file());
    read_cards: cards::ReadCards => cards::CardsReading = Ok(cards::read(details));
    deck: CheckDeck => Deck = details.answer(budget);
    deck_file: WriteDeck => DeckFile = details.answer(budget);
    stack: SolveStack => Stack = details.answer(budget);
    route: FindRoute => Route = details.answer(budget);
    turning: labs::TurnCards => labs::Turning = details.answer(budget);
    marrakech: labs::PlayMarrakech => labs::Marrakech = details.answer(budget);
    parity: labs::LayGrid => labs::Parity = details.answer(budget);
    square: labs::LaySquare => labs::Square = details.answer(budget);
    scan: labs::ScanPicture => labs::Scan = details.answer(file, budget);
}

/// The details of a request that needs none.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "object"))]
struct Nothing {}

#[derive(Deserialize)]
struct Envelope {
    ask: String,
    details: serde_json::Value,
    seconds: f64,
    /// If given, so many readings of the clock make a second, however long they take.
    readings_per_second: Option<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome<Reply> {
    Ok(Reply),
    /// At least one.
    Errors(Vec<Notice>),
}

/// Answers a JSON request with `{"ok": …}` or `{"errors": […]}`. `clock` gives seconds from any fixed moment.
/// `tell` is given the JSON of any part of the reply that is worth showing before the rest.
pub fn answer_in_parts(request: &str, file: &[u8], clock: fn() -> f64, tell: fn(&str)) -> String {
    let reply = serde_json::from_str(request).map_err(Error::input).and_then(|envelope: Envelope| {
        let clock = envelope.readings_per_second.map_or_else(|| Clock::real(clock), Clock::counting);
        let text = dispatch(&envelope.ask, envelope.details, file, &host::budget(envelope.seconds, clock), tell)?;
        (text.len() <= MOST_REPLY_BYTES).then_some(text).ok_or(Error::input("this is too much for the page to show"))
    });
    reply.unwrap_or_else(|error| {
        let errors = Outcome::<()>::Errors(wording::for_the_page(Notice::all_of(&error)));
        serde_json::to_string(&errors).expect("notices are plain data")
    })
}

#[cfg(test)]
fn answer(request: &str, file: &[u8], clock: fn() -> f64) -> String {
    answer_in_parts(request, file, clock, |_| {})
}
