//! Standard output: text for people, JSON lines and CSV.

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use elmsley_core::text::{printable, spreadsheet_safe, visible_width, wrap};

use super::stdout;

pub(super) const PAGE_WIDTH: usize = 80;

pub(super) const STRONG: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dimmed();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const UNSURE: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const RED_SUIT: Style = AnsiColor::Red.on_default();

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    Json,
    Csv,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct FormatArgs {
    /// One JSON object a line, for each result
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// One CSV row for each result, under a header
    #[arg(long)]
    csv: bool,
}

impl FormatArgs {
    pub fn format(&self) -> Format {
        match (self.json, self.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => Format::Text,
        }
    }
}

pub(super) fn spaced(items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    use std::fmt::Write;
    let mut line = String::new();
    for item in items {
        let _ = write!(line, "{}{item}", if line.is_empty() { "" } else { " " });
    }
    line
}

pub(super) fn csv_row<T: AsRef<str>>(out: &mut dyn Write, cells: impl IntoIterator<Item = T>) -> io::Result<()> {
    for (index, cell) in cells.into_iter().enumerate() {
        let cell = printable(cell.as_ref());
        let (comma, cell) = (if index > 0 { "," } else { "" }, spreadsheet_safe(&cell));
        if cell.contains([',', ';', '"', '\n', '\r', '\t']) {
            write!(out, "{comma}\"{}\"", cell.replace('"', "\"\""))?;
        } else {
            write!(out, "{comma}{cell}")?;
        }
    }
    writeln!(out)
}

/// Buffered standard output. Styles are dropped in a pipe and under `NO_COLOR`.
/// A command ends with `flush`, so that a full disk is reported.
pub(super) struct Out {
    /// The part of a line that has not been sent.
    line: Vec<u8>,
    is_terminal: bool,
}

impl Out {
    pub fn new() -> Self {
        Out { line: Vec::new(), is_terminal: io::stdout().is_terminal() }
    }

    pub fn json(&mut self, result: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, result)?;
        writeln!(self)
    }

    /// Writes `text` after `lead`, wrapped to the page, with later lines set under the first.
    pub fn hanging(&mut self, lead: &str, text: &str) -> io::Result<()> {
        let indent = visible_width(lead);
        for (index, line) in wrap(text, text_width(indent)).iter().enumerate() {
            if index == 0 { writeln!(self, "{lead}{line}") } else { writeln!(self, "{:indent$}{line}", "") }?;
        }
        Ok(())
    }

    /// Like [`Out::hanging`], for more words than should be held at once.
    pub fn hanging_words(&mut self, lead: &str, words: impl Iterator<Item = String>) -> io::Result<()> {
        let (indent, mut used) = (visible_width(lead), 0);
        self.write_all(lead.as_bytes())?;
        for word in words {
            let width = visible_width(&word);
            if used > 0 && used + 1 + width > text_width(indent) {
                writeln!(self).and_then(|()| write!(self, "{:indent$}", ""))?;
                used = 0;
            }
            write!(self, "{}{word}", if used > 0 { " " } else { "" })?;
            used += usize::from(used > 0) + width;
        }
        writeln!(self)
    }

    /// Writes one CSV row. A cell that a spreadsheet would run stays text.
    pub fn csv<T: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = T>) -> io::Result<()> {
        csv_row(self, cells)
    }

    fn send(&mut self) -> io::Result<()> {
        if self.is_terminal {
            super::limits::clear_progress();
        }
        let sent = stdout::send(&self.line);
        self.line.clear();
        sent
    }
}

fn text_width(indent: usize) -> usize {
    PAGE_WIDTH.saturating_sub(indent).max(PAGE_WIDTH / 4)
}

impl Write for Out {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = &bytes[..bytes.len().min(stdout::BUFFER_BYTES)];
        self.line.extend_from_slice(taken);
        match taken.last() {
            Some(b'\n') if self.is_terminal => self.flush()?,
            Some(b'\n') => self.send()?,
            Some(last) if self.line.len() >= stdout::BUFFER_BYTES && last.is_ascii() => self.send()?,
            _ => {}
        }
        Ok(taken.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send().and_then(|()| stdout::flush())
    }
}

impl Drop for Out {
    fn drop(&mut self) {
        // A command that cares has flushed already.
        let _ = self.flush();
    }
}
