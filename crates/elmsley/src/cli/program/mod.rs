//! `PROGRAM` arguments, with the deck and the settings that go with them.

mod assignments;

use std::ops::RangeInclusive;
use std::path::Path;

use assignments::{Assigned, Assignment, Assignments, Values};
use elmsley_core::limits;
use elmsley_core::source::{Diagnostic, Source};
use elmsley_core::text::{closest, printable};
use elmsley_lang::compile::{Parsed, Settings, StartingDeck};
use elmsley_lang::play::Trouble;
use elmsley_lang::program::{Program, Value};
use elmsley_lang::reference;

use super::cards::CardsArgs;
use super::error::{Error, tell};
use super::files;
use super::numbers::Numbers;
use crate::catalogue;
use crate::service::{self, CardReader, Setup, Trick};

/// What a sweep calls the size of the deck.
const SIZE: &str = "n";

/// Reads a file, standard input, a catalogue name, or else the program's own text.
pub(super) fn read_source(argument: &str) -> Result<Source, Error> {
    let path = Path::new(argument);
    let is_one_word = !argument.contains(char::is_whitespace);
    let names_a_file = argument == "-" || argument.ends_with(".trick") && !argument.contains('#');
    if !names_a_file && !path.is_file() {
        if let Some(source) = catalogue::source(argument) {
            return Ok(source);
        }
        let is_move = reference::move_named(argument).is_some();
        let looks_like_a_name = is_one_word && argument.chars().all(|c| c.is_alphanumeric() || "-_./\\~".contains(c));
        if is_move || argument.is_empty() || !looks_like_a_name && !path.is_dir() {
            return Ok(Source::new("<program>", argument));
        }
        if !path.exists() && !argument.contains(['.', '/', '\\']) {
            return Err(unknown_name(argument));
        }
    }
    let text = files::read_text(path, limits::SOURCE_BYTES as u64)?;
    Ok(Source::new(if argument == "-" { "<stdin>" } else { argument }, &text))
}

fn unknown_name(name: &str) -> Error {
    let moves = reference::MOVES.iter().map(|entry| entry.name);
    let hint = match closest(name, catalogue::names().chain(moves)) {
        _ if Path::new(name).with_extension("trick").is_file() => format!("did you mean `{name}.trick`?"),
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "`elmsley list` shows the catalogue".into(),
    };
    Error::with_hint(format!("there is no trick, file or move called `{name}`"), hint)
}

pub(super) fn rendered(source: &Source, diagnostic: &Diagnostic) -> Error {
    Error::Program(Box::new(source.clone()), diagnostic.clone())
}

pub(super) fn troubled(source: &Source, trouble: Trouble) -> Error {
    match trouble {
        Trouble::Error(diagnostic) => rendered(source, &diagnostic),
        Trouble::Stopped(stop) => stop.into(),
    }
}

/// Checks a program, and shows any warnings.
pub(super) fn load(source: &Source, settings: Settings) -> Result<Trick, Error> {
    Ok(Trick::new(source, settings).inspect(|trick| warn(&trick.program))?)
}

pub(super) fn warn(program: &Program) {
    program.warnings.iter().for_each(|warning| tell(&warning.render(&program.source, true)));
}

#[derive(clap::Args)]
#[command(next_help_heading = "Deck and settings")]
pub(super) struct SettingArgs {
    /// Use cards numbered 1 to N; A..B gives a result for each size
    #[arg(short = 'n', value_name = "N", conflicts_with = "deck", allow_negative_numbers = true)]
    pub size: Option<Numbers>,
    /// The starting deck: a file, a stack's name or the cards
    #[arg(long, value_name = "CARDS")]
    pub deck: Option<String>,
    #[command(flatten)]
    assignments: Assignments,
    #[command(flatten)]
    pub cards: CardsArgs,
}

/// Every combination of the settings that were given.
pub(super) struct Sweep {
    fixed: Settings,
    pub sizes: Option<RangeInclusive<u64>>,
    pub ranges: Vec<(String, Values)>,
    /// The one of the `ranges` that is called [`SIZE`] is of the deck's size, and no parameter.
    lists_sizes: bool,
}

impl SettingArgs {
    pub fn sweep(&self) -> Result<Sweep, Error> {
        let mut sweep = Sweep::fixed_at(Settings::default());
        match (&self.size, &self.deck) {
            (Some(size), _) if *size.values.start() == 0 => {
                return Err(Error::with_hint("a deck needs at least one card", "give -n a size of 1 or more"));
            }
            (Some(size), _) if *size.values.end() > i64::MAX as u64 => {
                return Err(Error::input(format!("-n can be at most {}", i64::MAX)));
            }
            (Some(size), _) if size.is_range => sweep.sizes = Some(size.values.clone()),
            (Some(size), _) => sweep.fixed.deck = Some(StartingDeck::Numbered(*size.values.start())),
            (_, Some(cards)) => sweep.fixed.deck = Some(StartingDeck::Listed(self.cards.read(cards)?)),
            _ => {}
        }
        self.assignments.0.iter().try_for_each(|assignment| sweep.add(assignment))?;
        Ok(sweep)
    }

    /// The flags, and what the program's file has saved wherever they say nothing.
    pub fn sweep_for(&self, source: &Source) -> Result<Sweep, Error> {
        let mut sweep = self.sweep()?;
        sweep.lists_sizes = sweep.has_list_of_sizes(source);
        Ok(Sweep { fixed: sweep.saved_in(source)?.overridden_by(&sweep.fixed), ..sweep })
    }
}

/// Names the file, since what is wrong is not on the command line.
pub(super) fn badly_saved(source: &Source, what: &str, error: &service::Error) -> Error {
    let message = format!("cannot use the {what} that is saved in {}: {}", source.name(), error.message());
    Error::with_hint(message, format!("correct its `#: {what}` line, or give --{what}"))
}

impl Sweep {
    pub fn fixed_at(fixed: Settings) -> Sweep {
        Sweep { fixed, sizes: None, ranges: Vec::new(), lists_sizes: false }
    }

    /// For a command that cannot sweep.
    pub fn single(&self) -> Result<Settings, Error> {
        if self.is_range() {
            return Err(Error::with_hint(
                "this takes one size and one value for each setting",
                "leave out `..` and --each",
            ));
        }
        Ok(self.fixed.clone())
    }

    /// The settings in a file's header that these do not override.
    pub fn saved_in(&self, source: &Source) -> Result<Settings, Error> {
        let mut saved = service::saved_settings(source)?;
        saved.set.retain(|name, _| !self.sets(name));
        for name in saved.drop_undeclared(source) {
            let file = source.name();
            tell(&printable(&format!("warning: {file} has a saved value for `{name}`, but no such `param`")));
        }
        let deck = if self.sizes.is_some() || self.lists_sizes || self.fixed.deck.is_some() { "" } else { &saved.deck };
        let mut reader = CardReader::default();
        let deck = reader.starting_deck(deck).map_err(|error| badly_saved(source, "deck", &error))?;
        reader.notes.iter().for_each(|note| tell(&format!("note: {}", printable(note))));
        Ok(Settings { deck, params: saved.params() })
    }

    fn sets(&self, name: &str) -> bool {
        self.fixed.params.iter().map(|set| &set.0).chain(self.ranges.iter().map(|set| &set.0)).any(|set| set == name)
    }

    fn add(&mut self, assignment: &Assignment) -> Result<(), Error> {
        let (name, assigned) = assignment.read()?;
        if self.sets(name) {
            return Err(Error::input(format!("`{name}` is set twice")));
        }
        match assigned {
            Assigned::Swept(values) => self.ranges.push((name.into(), values)),
            Assigned::Fixed(value) => self.fixed.params.push((name.into(), value)),
        }
        Ok(())
    }

    /// Whether it sweeps over values of `n` that can only be sizes of the deck.
    fn has_list_of_sizes(&self, source: &Source) -> bool {
        let is_listed =
            |(name, values): &(String, Values)| name == SIZE && values.start_of_range().is_none() && values.are_sizes();
        self.ranges.iter().any(is_listed)
            && self.sizes.is_none()
            && self.fixed.deck.is_none()
            && Parsed::new(source).is_ok_and(|parsed| parsed.param_names().all(|name| name != SIZE))
    }

    pub fn is_range(&self) -> bool {
        self.sizes.is_some() || !self.ranges.is_empty()
    }

    /// How many combinations there are, or `u64::MAX` if that is more.
    pub fn count(&self) -> u64 {
        self.widths().fold(1, u64::saturating_mul)
    }

    fn widths(&self) -> impl DoubleEndedIterator<Item = u64> {
        let ranges = self.ranges.iter().map(|(_, values)| values.count());
        self.sizes.iter().map(|sizes| sizes.end() - sizes.start() + 1).chain(ranges)
    }

    /// In order: the size changes slowest, and the last `--set` or `--each` fastest.
    pub fn settings(&self) -> impl Iterator<Item = Settings> {
        (0..self.count()).map(|mut index| {
            let digit = |width: u64| {
                let digit = index % width;
                index /= width;
                digit
            };
            let mut digits: Vec<u64> = self.widths().rev().map(digit).collect();
            let mut next = || digits.pop().unwrap_or(0);
            let mut settings = self.fixed.clone();
            if let Some(sizes) = &self.sizes {
                settings.deck = Some(StartingDeck::Numbered(sizes.start() + next()));
            }
            for (name, values) in &self.ranges {
                match values.get(next()) {
                    Value::Int(size) if self.lists_sizes && name == SIZE => {
                        settings.deck = Some(StartingDeck::Numbered(size.unsigned_abs()));
                    }
                    value => settings.params.push((name.clone(), value)),
                }
            }
            settings
        })
    }

    pub fn first(&self) -> Settings {
        self.settings().next().unwrap_or_default()
    }

    /// What was given, by a flag or a file, and is the same in every combination.
    pub fn fixed_setup(&self) -> Setup {
        Setup::given(&self.fixed)
    }

    /// The names of the settings that change: `n`, and each ranged parameter.
    pub fn columns(&self) -> Vec<&str> {
        self.sizes.iter().map(|_| SIZE).chain(self.ranges.iter().map(|(name, _)| name.as_str())).collect()
    }

    /// Such as `cards = 27, rounds = 3`.
    pub fn label(&self, settings: &Settings) -> String {
        let pairs = self.columns().into_iter().zip(self.cells(settings));
        pairs.map(|(name, value)| format!("{name} = {}", printable(&value))).collect::<Vec<_>>().join(", ")
    }

    /// The values under [`Sweep::columns`] for one combination.
    pub fn cells(&self, settings: &Settings) -> Vec<String> {
        let size = || settings.size().map(|size| size.to_string());
        let mut params = settings.params[self.fixed.params.len()..].iter().map(|set| set.1.to_string());
        let ranged =
            self.ranges.iter().map(|(name, _)| if self.lists_sizes && name == SIZE { size() } else { params.next() });
        self.sizes.iter().map(|_| size()).chain(ranged).flatten().collect()
    }
}
