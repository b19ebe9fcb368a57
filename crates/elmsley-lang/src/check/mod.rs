//! Syntax tree to checked tree: resolves names, checks types and secrecy, and writes moves and functions out in place.

mod calls;
mod choices;
mod constants;
mod control;
mod declarations;
mod errors;
mod expression;
mod holes;
mod lists;
mod moves;
mod operators;
mod poker;
mod scope;
mod settings;
mod sight;
mod staging;
mod statement;
mod uncalled;
mod watches;

use elmsley_core::caps::{Caps, LanguageCaps};
use elmsley_core::source::{Diagnostic, Source, Span};
use elmsley_core::text::closest;
use errors::{Checked, Errors, Fault};
pub(crate) use holes::outline;
use rustc_hash::FxHashSet;
use scope::Scope;
pub use settings::{Settings, StartingDeck};

use crate::checked::{Actor, Block, Expr, Tree, Variable, VariableId, Watch};
use crate::program::{Param, Value};
use crate::reference;
use crate::syntax::tree as syntax;

/// What a tree is wanted for, which decides what is left in it.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'t> {
    Plain,
    /// A performance, with each `show`.
    Staged,
    /// A survey, which watches these expressions as well as the program's own.
    Watched(&'t [syntax::Expr]),
    /// Measuring these alone wherever they make sense: after each step, and also after each loop, `if` and claim.
    Measured(&'t [syntax::Expr]),
}

/// An error in a watched expression comes with its index.
pub(crate) fn script(
    source: &Source,
    script: &syntax::Script,
    settings: &Settings,
    caps: LanguageCaps,
    purpose: Purpose,
) -> Result<Tree, (Option<usize>, Diagnostic)> {
    if let Some(&hole) = script.holes.first() {
        return Err((None, holes::unfilled(hole)));
    }
    let mut checker = Checker::new(source, &script.assigned, settings, caps);
    checker.is_staged = matches!(purpose, Purpose::Staged);
    checker.is_measured = matches!(purpose, Purpose::Measured(_));
    if let Purpose::Watched(given) | Purpose::Measured(given) = purpose {
        checker.watches = Some(given.iter().map(watches::Given::new).collect());
    }
    let body = checker.program(script).map_err(|error| (None, error))?;
    let mut unusable = checker.watches.take().into_iter().flatten().enumerate();
    match unusable.find_map(|(index, watch)| Some((Some(index), watch.error?))) {
        Some(error) => Err(error),
        None => Ok(checker.into_tree(body)),
    }
}

/// The value of an expression that stands by itself, if it has one.
pub(crate) fn constant(source: &Source, expression: &syntax::Expr) -> Option<Value> {
    let (assigned, settings) = Default::default();
    let mut checker = Checker::new(source, &assigned, &settings, Caps::USUAL.language);
    // In a setting these are words, until a parameter that is a number takes one.
    reference::RANKS.iter().for_each(|(word, _)| checker.scope.bind(word, scope::Meaning::Broken));
    checker.evaluate(expression).ok()
}

/// What the code being checked is allowed to do.
#[derive(Clone, Copy)]
struct Context {
    /// `None` is the deck.
    it: Option<VariableId>,
    may_use_secrets: bool,
    /// The performer will not learn of a choice made here.
    hides_choices: bool,
    /// Inside `spectator`: the first binding that was made inside it.
    spectator_from: Option<usize>,
    /// Inside `inverse`: the first binding that was made inside it.
    inverse_from: Option<usize>,
    /// Where `choose` and `ask` cannot stand, what to call the place.
    forbids_choices: Option<&'static str>,
    is_top_level: bool,
    /// The outermost call that led here.
    call: Option<Span>,
    /// Inside a definition that is never called, so that nothing is known of its parameters.
    is_uncalled: bool,
    /// How many of the open watches are from outside the innermost call.
    outer_watches: usize,
}

const TOP_LEVEL: Context = Context {
    it: None,
    may_use_secrets: false,
    hides_choices: false,
    spectator_from: None,
    inverse_from: None,
    forbids_choices: None,
    is_top_level: true,
    call: None,
    is_uncalled: false,
    outer_watches: 0,
};

/// What has been learnt of the program so far. Trying an uncalled definition sets it aside.
#[derive(Default)]
struct Found {
    title: Option<String>,
    params: Vec<Param>,
    param_names: FxHashSet<String>,
    reports: Vec<String>,
    report_labels: FxHashSet<String>,
    first_report: Option<Span>,
    first_free_repeat: Option<Span>,
    determination: Option<Span>,
    watches: Vec<Watch>,
    /// Those whose blocks have not ended, each with its index among the `watches`.
    open_watches: Vec<(usize, Expr)>,
    predictions: Vec<Span>,
    shows: Vec<Span>,
    deck: declarations::DeckState,
    has_numbered_cards: bool,
    /// The names of the definitions that have been called, by where they stand.
    called: FxHashSet<Span>,
    warnings: Vec<Diagnostic>,
    errors: Errors,
    /// Expressions and statements checked so far. Calls can multiply them without adding a step.
    effort: usize,
    steps: usize,
}

struct Checker<'t> {
    source: &'t Source,
    settings: &'t Settings,
    caps: LanguageCaps,
    assigned: &'t FxHashSet<String>,
    scope: Scope<'t>,
    context: Context,
    variables: Vec<Variable>,
    found: Found,
    uncalled: uncalled::Uncalled,
    /// The statement being checked.
    span: Span,
    /// How deep the checker has recursed, calls included.
    depth: usize,
    is_staged: bool,
    holes: holes::Holes,
    is_measured: bool,
    watches: Option<Vec<watches::Given<'t>>>,
}

impl<'t> Checker<'t> {
    fn new(source: &'t Source, assigned: &'t FxHashSet<String>, settings: &'t Settings, caps: LanguageCaps) -> Self {
        Checker {
            source,
            settings,
            caps,
            assigned,
            scope: Scope::default(),
            context: TOP_LEVEL,
            variables: Vec::new(),
            found: Found { has_numbered_cards: settings.has_numbered_cards(), ..Found::default() },
            uncalled: uncalled::Uncalled::default(),
            span: Span::default(),
            depth: 0,
            is_staged: false,
            holes: holes::Holes::default(),
            is_measured: false,
            watches: None,
        }
    }

    fn program(&mut self, script: &'t syntax::Script) -> Result<Block, Diagnostic> {
        let mut body = vec![self.starting_deck()];
        self.statements(&script.statements, &mut body);
        self.try_uncalled_since(0);
        self.check_settings();
        if self.found.deck.is_replaced_unseen {
            body.remove(0);
        }
        std::mem::take(&mut self.found.errors).into_result().map(|()| body)
    }

    fn into_tree(self, body: Block) -> Tree {
        let mut found = self.found;
        found.warnings.extend(self.uncalled.warnings(&found.called));
        let mut tree = Tree {
            source: self.source.clone(),
            title: found.title,
            params: found.params,
            variables: self.variables,
            body,
            reports: found.reports,
            watches: found.watches,
            predictions: found.predictions,
            shows: found.shows,
            warnings: found.warnings,
            has_numbered_cards: found.has_numbered_cards,
            caps: self.caps,
            effects: Default::default(),
        };
        tree.infer();
        tree
    }

    fn check_settings(&mut self) {
        let Some((unknown, _)) = self.settings.params.iter().find(|(name, _)| !self.found.param_names.contains(name))
        else {
            return;
        };
        let declared: Vec<&str> = self.found.params.iter().map(|param| param.name.as_str()).collect();
        let hint = match closest(unknown, declared.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if declared.is_empty() => format!("declare it with `param {unknown} = …`"),
            None => format!("its parameters are {}", declared.join(", ")),
        };
        self.report(Diagnostic::unplaced(format!("the program has no parameter called `{unknown}`")).hint(hint).into());
    }

    /// Checks `inside` with a changed context.
    fn within<T>(&mut self, context: Context, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = inside(self);
        self.context = outer;
        result
    }

    fn actor(&self) -> Actor {
        if self.context.spectator_from.is_some() { Actor::Spectator } else { Actor::Performer }
    }

    fn new_variable(&mut self, name: &str, is_secret: bool) -> VariableId {
        let is_secret = is_secret || self.actor() == Actor::Spectator;
        self.variables.push(Variable { name: name.into(), is_secret, is_assigned: false });
        VariableId(self.variables.len() as u32 - 1)
    }
}
