//! The crib of a `determines`, in the terminal and as a file.

use std::io::{self, Write};
use std::path::Path;

use elmsley_core::text::{grouped, printable, visible_width};
use num_traits::One;

use crate::cli::error::{Error, tell};
use crate::cli::files;
use crate::cli::output::{FAINT, Out, PAGE_WIDTH, STRONG, csv_row};
use crate::service::{Crib, Trick};

/// A longer crib is left to its file.
const MOST_LINES_PRINTED: usize = 64;

pub(super) fn require_a_determines(trick: &Trick) -> Result<(), Error> {
    if trick.program.tree.determination().is_some() {
        return Ok(());
    }
    Err(Error::input("--crib needs a program whose last claim is `determines(SEEN, SECRET)`"))
}

pub(super) fn write(crib: Option<&Crib>, path: &Path) -> Result<(), Error> {
    let Some(crib) = crib else {
        tell(&format!("The proof gave no crib, so {} was not written.", path.display()));
        return Ok(());
    };
    files::write_with(path, |file| {
        csv_row(file, ["seen", "guess", "probability"])?;
        Ok(crib
            .every_line()
            .try_for_each(|line| csv_row(file, [line.seen, line.guess, line.probability.to_string()]))?)
    })
}

pub(super) fn print(crib: &Crib, saved: Option<&Path>, out: &mut Out) -> io::Result<()> {
    writeln!(out)?;
    if crib.size > MOST_LINES_PRINTED {
        let place = saved.map_or("Write it out with --crib FILE".into(), |path| format!("It is in {}", path.display()));
        return out.hanging("", &format!("The crib has {} lines. {place}.", grouped(crib.size)));
    }
    out.hanging(
        "",
        &format!("{STRONG}The crib{STRONG:#} {FAINT}(from `{}` to `{}`){FAINT:#}", crib.seen, crib.secret),
    )?;
    let sights = Vec::from_iter(crib.lines.iter().map(|line| printable(&line.seen)));
    let width = sights.iter().map(|seen| visible_width(seen)).max().unwrap_or(0).min(PAGE_WIDTH);
    for (seen, line) in sights.iter().zip(&crib.lines) {
        let odds = &line.probability;
        let doubt = if odds.0.is_one() { String::new() } else { format!("  {FAINT}{odds}{FAINT:#}") };
        writeln!(out, "  {seen:width$}  {}{doubt}", printable(&line.guess))?;
    }
    Ok(())
}
