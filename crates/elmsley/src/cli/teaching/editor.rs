//! Reading the repl's lines: with editing, history and completion at a terminal, and plainly from a pipe.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use elmsley_core::cards::stacks;
use elmsley_lang::{reference, syntax};
use rustyline::completion::{Completer, FilenameCompleter};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context};

use super::help;
use crate::cli::error::Error;
use crate::cli::{input, limits};

const HISTORY_LINES: usize = 1000;

pub(super) enum Typed {
    Line(String),
    /// Ctrl-C.
    Cancel,
    End,
}

pub(super) struct Editor(Option<rustyline::Editor<Words, FileHistory>>);

/// What Tab can complete.
struct Words(BTreeSet<String>);

impl Words {
    /// The language's words, and every name in the program so far.
    fn with(program: &str) -> Self {
        let built_in = reference::MOVES.iter().chain(reference::FUNCTIONS).map(|entry| entry.form);
        let texts = built_in.chain(syntax::RESERVED).chain(stacks::NAMES).chain(reference::FIELDS);
        let texts =
            texts.chain(reference::RANKS.map(|rank| rank.0)).chain(help::STATEMENTS.map(|statement| statement.1));
        let texts = texts.chain(help::COMMANDS.iter().map(|command| command.0)).chain(["deck table", program]);
        let words = texts.flat_map(|text| text.split(|c| !is_in_word(c)));
        Words(words.filter(|word| word.starts_with(|c: char| c.is_lowercase())).map(Into::into).collect())
    }

    fn starting(&self, line: &str) -> (usize, Vec<String>) {
        let start = line.trim_end_matches(is_in_word).len();
        let (before, part) = line.split_at(start);
        // After a move's name, the words of its own form are the likely ones.
        let form = before.split_whitespace().next_back().and_then(reference::move_named).map(|entry| entry.form);
        let own = form.into_iter().flat_map(|form| form.split(|c| !is_in_word(c)).skip(1));
        let own: BTreeSet<&str> = own.filter(|word| word.starts_with(part) && self.0.contains(*word)).collect();
        let any = self.0.iter().filter(|word| word.starts_with(part)).cloned();
        (
            start,
            if own.is_empty() || !part.is_empty() && own.len() > 1 {
                any.collect()
            } else {
                own.into_iter().map(Into::into).collect()
            },
        )
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        if !line.trim_start_matches(':').starts_with("save ") {
            return Ok(self.starting(&line[..cursor]));
        }
        let (start, files) = FilenameCompleter::new().complete_path(line, cursor)?;
        Ok((start, files.into_iter().map(|file| file.replacement).collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}

fn history_file() -> Option<PathBuf> {
    let given = std::env::var_os("XDG_STATE_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    Some(given.or_else(|| Some(std::env::home_dir()?.join(".local/state")))?.join("elmsley/history"))
}

impl Editor {
    pub fn new() -> Self {
        let open = || {
            let config =
                Config::builder().completion_type(CompletionType::List).max_history_size(HISTORY_LINES).ok()?;
            let mut editor = rustyline::Editor::with_config(config.build()).ok()?;
            // History is a convenience, so the repl goes on without it.
            let _ = history_file().map(|file| editor.load_history(&file));
            Some(editor)
        };
        Editor((io::stdin().is_terminal() && io::stdout().is_terminal()).then(open).flatten())
    }

    pub fn is_interactive(&self) -> bool {
        self.0.is_some()
    }

    /// `program` is the text so far, whose names can be completed. The prompt is shown only at a terminal.
    pub fn read(&mut self, prompt: &str, program: impl Fn() -> String) -> Result<Typed, Error> {
        let Some(editor) = &mut self.0 else { return Ok(input::read_line()?.map_or(Typed::End, Typed::Line)) };
        editor.set_helper(Some(Words::with(&program())));
        let typed = limits::waiting_for_person(|| editor.readline(prompt));
        // At a terminal, Ctrl-C stops a slow entry and not the session.
        limits::survive_interrupt();
        match typed {
            Ok(line) => Ok(Typed::Line(line)),
            Err(ReadlineError::Eof) => Ok(Typed::End),
            Err(ReadlineError::Interrupted) => Ok(Typed::Cancel),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => Ok(Typed::Cancel),
            Err(error) => Err(Error::input(format!("cannot read from the terminal: {error}"))),
        }
    }

    pub fn remember(&mut self, entry: &str) {
        let Some(editor) = &mut self.0 else { return };
        let _ = editor.add_history_entry(entry);
        if let Some(file) = history_file() {
            let _ = file.parent().map(std::fs::create_dir_all);
            let _ = editor.append_history(&file);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_their_own_words_and_the_users_names_are_completed() {
        let words = Words::with("pile pocket");
        assert_eq!(words.starting("cut 1; anti"), (7, vec!["antifaro".into()]));
        assert_eq!(words.starting("faro o"), (5, vec!["out".into()]));
        assert_eq!(words.starting("deal to poc"), (8, vec!["pocket".into()]));
        for word in ["swap", "poker", "queen", "mate", "watch", "determines"] {
            assert!(words.starting(&word[..3]).1.contains(&word.into()), "{word}");
        }
    }
}
