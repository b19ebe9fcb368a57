//! One proof, as people read it.

use std::io::{self, Write};
use std::path::Path;

use anstyle::Style;
use elmsley_core::text::{counted, printable, visible_width};

use crate::cli::error::limit_hint;
use crate::cli::output::{BAD, FAINT, GOOD, Out, PAGE_WIDTH, STRONG, UNSURE};
use crate::service::{Chart, Counterexample, Limit, Proof, Verdict};

const BAR_WIDTH: usize = 24;

pub(super) fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Holds => GOOD,
        Verdict::Fails => BAD,
        Verdict::Unknown => UNSURE,
    }
}

pub(super) fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Holds => "holds",
        Verdict::Fails => "fails",
        Verdict::Unknown => "unknown",
    }
}

pub(super) fn tell_proof(proof: &Proof, saved: Option<&Path>, out: &mut Out) -> io::Result<()> {
    let colour = style(proof.verdict);
    out.hanging("", &format!("{colour}{}{colour:#}", proof.headline))?;
    proof.details.iter().try_for_each(|detail| out.hanging("", &printable(detail)))?;
    if let Some(unfinished) = proof.unfinished.as_ref().filter(|why| why.reason != Limit::Interrupted) {
        match (&proof.estimate, unfinished.stop.as_ref().and_then(limit_hint)) {
            (None, None) => out.hanging("", "Sample it with --estimate 100000.")?,
            (None, Some(hint)) => out.hanging("", &format!("Sample it with --estimate 100000, or {hint}."))?,
            (Some(_), Some(hint)) => out.hanging("", &format!("To go further, {hint}."))?,
            (Some(_), None) => {}
        }
    }
    proof.charts.iter().try_for_each(|chart| draw(chart, out))?;
    proof.counterexample.as_ref().map_or(Ok(()), |counterexample| tell_story(counterexample, saved, out))
}

pub(super) fn cautions(proof: &Proof) -> impl Iterator<Item = String> {
    proof.cautions.iter().zip(&proof.peeks).map(|(caution, line)| {
        format!("Caution: on line {line} {}. With --fair, that fails the trick.", printable(&caution.message))
    })
}

fn tell_story(counterexample: &Counterexample, saved: Option<&Path>, out: &mut Out) -> io::Result<()> {
    tell_run("A run that fails", counterexample, out)?;
    counterexample.other.iter().try_for_each(|other| tell_run("A run that looks the same", other, out))?;
    let next = match saved {
        Some(path) => format!("Watch it move by move with `run --trace --replay {}`.", path.display()),
        None => "Keep it with --save FILE, and watch it with `run --trace --replay FILE`.".into(),
    };
    writeln!(out).and_then(|()| out.hanging("", &format!("{FAINT}{next}{FAINT:#}")))
}

fn tell_run(title: &str, run: &Counterexample, out: &mut Out) -> io::Result<()> {
    writeln!(out, "\n{STRONG}{title}{STRONG:#} {FAINT}(by line){FAINT:#}")?;
    run.story.iter().try_for_each(|beat| super::run::tell_beat(beat, out))?;
    out.hanging(&format!("{BAD}{:>4}{BAD:#}  ", run.line), &format!("Here {}.", printable(&run.message)))
}

fn draw(chart: &Chart, out: &mut Out) -> io::Result<()> {
    let caution = if chart.is_sampled { " (in the sample, with 95% intervals)" } else { "" };
    writeln!(out, "\n{STRONG}{}{STRONG:#}{caution}", printable(&chart.label))?;
    let widths = chart.values.iter().map(|row| visible_width(&printable(&row.value)));
    let value_width = widths.max().unwrap_or(0).min(PAGE_WIDTH / 2);
    let percent_width = chart.values.iter().map(|row| row.odds.percent.len()).max().unwrap_or(0);
    let tallest = chart.values.iter().map(|row| row.odds.share).fold(f64::MIN_POSITIVE, f64::max);
    for row in &chart.values {
        let (value, bar, percent) = (printable(&row.value), bar(row.odds.share / tallest), &row.odds.percent);
        let detail = row.interval.clone().unwrap_or_else(|| row.odds.fraction.to_string());
        writeln!(
            out,
            "  {value:>value_width$}  {bar:BAR_WIDTH$}  {percent:>percent_width$}  {FAINT}{detail}{FAINT:#}"
        )?;
    }
    if chart.omitted > 0 {
        writeln!(out, "  and {}; --json has them all", counted(chart.omitted, "rarer value"))?;
    }
    match mean(chart) {
        Some(mean) => writeln!(out, "  {mean}"),
        None if chart.values.is_empty() => writeln!(out, "  No run gets this far."),
        None => Ok(()),
    }
}

pub(super) fn mean(chart: &Chart) -> Option<String> {
    Some(match (chart.mean?, &chart.exact_mean) {
        (_, Some(exact)) if exact.0.is_integer() => format!("mean {exact}"),
        (near, Some(exact)) => format!("mean {near:.4} = {exact}"),
        (near, None) => format!("mean about {near:.4}"),
    })
}

/// In eighths of a column.
fn bar(height: f64) -> String {
    let eighths = (height * (BAR_WIDTH * 8) as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
