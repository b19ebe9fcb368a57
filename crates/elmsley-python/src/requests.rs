//! Which request goes to which part of the service, and what Python needs besides the usual reply.

use elmsley::service::requests::{
    CheckDeck, CountGroup, Explain, FindOrder, FindRoute, Invent, Play, Prove, SolveStack, TrackCard, WriteDeck,
};
use elmsley::service::{Error, Fraction, Notice, Order, OrderExtras, Request, WrittenTrick};
use elmsley_core::budget::Budget;
use elmsley_core::source::Source;
use elmsley_lang::play::Replay;
use elmsley_lang::program::Value;
use elmsley_stacks::perm::pictures;
use elmsley_teach::explain::{Detail, run_pictures};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

/// How long past the time limit a handout may take, since one that says it is unfinished is still worth having.
const PICTURE_SECONDS: f64 = 0.2;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Asked {
    Check(WrittenTrick),
    Prove(Prove),
    Play(Play),
    Explain(Explain),
    Invent(Invent),
    Order(FindOrder),
    Track(TrackCard),
    Group(CountGroup),
    Deck(CheckDeck),
    WriteDeck(WriteDeck),
    Stack(SolveStack),
    Find(FindRoute),
    DrawOrder(WrittenTrick),
    DrawRun { source: String, replay: String },
}

pub(crate) fn answer(request: &str, name: &str, budget: &Budget) -> String {
    let asked = serde_json::from_str(request).map_err(|error| Error::input(without_place(&error)));
    asked.and_then(|asked| reply(asked, budget)).unwrap_or_else(|error| refusal(&error, name))
}

/// The place would be in JSON that the user never saw.
fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause).into()
}

fn reply(asked: Asked, budget: &Budget) -> Result<String, Error> {
    require_declared_params(&asked)?;
    match asked {
        Asked::Check(written) => {
            let trick = written.check()?;
            let params = Vec::from_iter(trick.program.params.iter().map(|param| (&param.name, exact(&param.value))));
            send(json!({ "title": trick.program.title, "params": params, "warnings": trick.warnings() }), ())
        }
        Asked::Prove(request) => {
            let proof = request.answer(budget)?;
            let reports = proof.reports.as_ref().or(proof.estimate.as_ref().and_then(|sample| sample.reports.as_ref()));
            let share = |(value, share): &(Value, _)| (exact(value), Fraction(Clone::clone(share)));
            let reports = reports.iter().flat_map(|reports| &reports.0);
            let reports = reports.map(|(label, all)| (label.clone(), Vec::from_iter(all.values.iter().map(share))));
            let reports = Vec::from_iter(reports);
            send(proof.with_charts_only(), reports)
        }
        Asked::Play(request) => {
            let run = request.answer(budget)?;
            let reports = Vec::from_iter(run.played.reports.iter().map(|(label, value)| (label, exact(value))));
            send(&run, json!({ "reports": reports, "replay": run.replay.as_ref().map(Replay::to_json) }))
        }
        Asked::Explain(request) => {
            let explanation = request.answer(budget)?;
            let handout = explanation.findings.handout(Detail::Condensed, 1, &budget.keeping_back(-PICTURE_SECONDS));
            send(&explanation, handout.map_err(|trouble| explanation.trick.error(trouble))?)
        }
        Asked::Invent(request) => send(request.answer(budget)?, ()),
        Asked::Order(request) => request.answer(budget).and_then(|order| send(&order, order.order.sentence())),
        Asked::Track(request) => send(request.answer(budget)?, ()),
        Asked::Group(request) => send(request.answer(budget)?, ()),
        Asked::Deck(request) => send(request.answer(budget)?, ()),
        Asked::WriteDeck(request) => send(request.answer(budget)?, ()),
        Asked::Stack(request) => send(request.answer(budget)?, ()),
        Asked::Find(request) => send(request.answer(budget)?, ()),
        Asked::DrawOrder(written) => {
            let trick = written.check()?;
            let order = Order::of(&trick.program, OrderExtras::default(), budget);
            let picture = order.and_then(|order| pictures::cycles(&trick.program, &order.order, budget));
            send([picture.map_err(|error| trick.error(error))?], ())
        }
        Asked::DrawRun { source, replay } => {
            let (source, replay) = (Source::new("<program>", &source), Replay::parse(&replay).map_err(Error::input)?);
            let pictures = run_pictures(&source, &replay.settings, &replay.answers, budget);
            send(pictures.map_err(|trouble| Error::in_source(&source, trouble))?, ())
        }
    }
}

/// The service drops a setting that has outlived its `param` in a draft. Here it is a slip.
fn require_declared_params(asked: &Asked) -> Result<(), Error> {
    let (Asked::Check(trick)
    | Asked::Invent(Invent { trick, .. })
    | Asked::Order(FindOrder { trick, .. })
    | Asked::Track(TrackCard { trick, .. })
    | Asked::Stack(SolveStack { trick, .. })) = asked
    else {
        return Ok(());
    };
    let dropped = trick.settings.clone().drop_undeclared(&Source::new("", &trick.source));
    dropped.first().map_or(Ok(()), |name| Err(Error::input(format!("the program has no param called `{name}`"))))
}

/// The usual JSON writes a large number as a string, which Python could not tell from a real one.
fn exact(value: &Value) -> Json {
    match value {
        Value::Int(number) => (*number).into(),
        Value::List(items) => items.iter().map(exact).collect(),
        other => other.to_json(),
    }
}

fn send(reply: impl Serialize, extra: impl Serialize) -> Result<String, Error> {
    #[derive(Serialize)]
    struct Sent<R, E> {
        reply: R,
        extra: E,
    }
    serde_json::to_string(&Sent { reply, extra }).map_err(Error::input)
}

pub(crate) fn refusal(error: &Error, name: &str) -> String {
    let notice = Notice::all_of(error).swap_remove(0);
    let text = match error {
        Error::Program(source, diagnostic) if source.name() == "<program>" => {
            diagnostic.render(&Source::new(name, source.text()), false)
        }
        Error::Program(source, diagnostic) => diagnostic.render(source, false),
        _ => {
            let (place, hint) = (notice.line.map(|line| format!("line {line}: ")), notice.hint.as_ref());
            let hint = hint.map(|hint| format!("\n  help: {hint}"));
            place.unwrap_or_default() + &notice.message + &hint.unwrap_or_default()
        }
    };
    let is_unfinished = matches!(error, Error::Stopped(_) | Error::GaveUp(_));
    json!({ "error": notice, "text": text, "is_unfinished": is_unfinished }).to_string()
}
