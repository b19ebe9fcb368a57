//! Solutions for the editor, each sent on as soon as it is found.

use elmsley_core::budget::Budget;
use elmsley_core::source::Source;

use crate::service::requests::Invent;
use crate::service::{Error, Invention, Solution, without_header};

pub(super) fn invent(request: Invent, budget: &Budget, tell: fn(&str)) -> Result<Invention, Error> {
    // The page keeps a deck in a field, so a text that had no header needs none.
    let plain = |text: &str| without_header(&Source::new("<program>", text));
    let has_header = plain(&request.trick.source).len() < Source::new("", &request.trick.source).text().len();
    let shown = |found: Solution| if has_header { found } else { Solution { program: plain(&found.program), ..found } };
    let on_found = |found| serde_json::to_string(&shown(found)).iter().for_each(|json| tell(json));
    let invention = request.answer_as_found(budget, &on_found)?;
    Ok(Invention { solutions: invention.solutions.into_iter().map(shown).collect(), ..invention })
}
