//! One run with its watches, on a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use elmsley_core::text::{printable, visible_width};
use elmsley_teach::explain::run::Reading;
use elmsley_teach::explain::run::scenes::{Scene, ShownRun, thinned};
use elmsley_teach::explain::{Detail, Explanation};
use elmsley_teach::view::{Group, Layout, SeenCard, short_name};

use super::super::stage::title;
use super::table::{MOST_COLUMNS, write_table};
use crate::cli::output::{FAINT, Out, PAGE_WIDTH};
use crate::cli::piles::coloured;

const FEW_ROWS: usize = 12;
const FEW_SCENES: usize = 3;
/// Each watch has a sign as well as a colour, for a terminal that shows none.
const MARKS: [(char, AnsiColor); 4] =
    [('*', AnsiColor::Cyan), ('+', AnsiColor::Magenta), ('^', AnsiColor::Green), ('~', AnsiColor::Blue)];
const RING: char = '?';
const INDENT: usize = 3;
const MOST_ACROSS: usize = 13;
const LONGEST_NAME: usize = 12;

pub(super) fn write(
    explanation: &Explanation,
    seed: u64,
    run: &ShownRun,
    detail: Detail,
    out: &mut Out,
) -> io::Result<()> {
    title(&format!("One run, with seed {seed}"), out)?;
    let mut watched: Vec<&Scene> = run.scenes.iter().filter(|scene| !scene.sight.readings.is_empty()).collect();
    // The first seldom has anything to show yet.
    if detail == Detail::Condensed && watched.len() > FEW_SCENES {
        watched.remove(0);
    }
    if !watched.is_empty() {
        let key = "Each pile has its top card first, and cards that lie face up are in brackets.";
        out.hanging("", &format!("{FAINT}{key}{FAINT:#}"))?;
    }
    let most = if detail == Detail::EveryStep { watched.len() } else { FEW_SCENES };
    for (scene, number) in thinned(watched, most).into_iter().zip(1..) {
        writeln!(out)?;
        out.hanging(&format!("{number}. "), &printable(&scene.caption()))?;
        scene.view.groups.iter().try_for_each(|group| write_group(scene, group, out))?;
        write_key(scene, out)?;
    }
    let (mut table, gap) = explanation.watched_table(run, detail, FEW_ROWS);
    if table.rows.len() == 1 && !run.scenes.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    let is_stacked = table.columns.len() > MOST_COLUMNS;
    for below in (1..table.rows.len()).rev().filter(|_| is_stacked) {
        let above = table.rows[below - 1].cells.clone();
        table.rows[below]
            .cells
            .iter_mut()
            .zip(above)
            .filter(|(cell, above)| *cell == above)
            .for_each(|(cell, _)| cell.clear());
    }
    write_table(&table, "What has changed", out)?;
    gap.iter().try_for_each(|gap| out.hanging("", gap))
}

fn painted(reading: &Reading, text: &str) -> String {
    let style: Style = MARKS[reading.watch % MARKS.len()].1.on_default().bold();
    format!("{style}{}{style:#}", printable(text))
}

fn sign(reading: &Reading) -> String {
    painted(reading, &MARKS[reading.watch % MARKS.len()].0.to_string())
}

fn write_key(scene: &Scene, out: &mut Out) -> io::Result<()> {
    if let Some(ring) = scene.sight.ring() {
        let words = format!("where `{}` can be, for all that the performer knows: {}", ring.name, ring.words);
        out.hanging(&format!("{:INDENT$}{RING} ", ""), &words)?;
    }
    for reading in &scene.sight.readings {
        let mark = if reading.cards.is_empty() { " ".into() } else { sign(reading) };
        let trail = if reading.trail.is_empty() { "" } else { ", after the others with this mark" };
        let words = format!("{}: {}{trail}", reading.label, reading.words);
        out.hanging(&format!("{:INDENT$}{mark} ", ""), &printable(&words))?;
    }
    Ok(())
}

fn cell(scene: &Scene, card: &SeenCard) -> String {
    let face = card.face.map(|face| coloured(face, &short_name(face))).unwrap_or_default();
    let is_marked = |reading: &&Reading| reading.cards.contains(&card.id) || reading.trail.contains(&card.id);
    let marks: String = scene.sight.readings.iter().filter(is_marked).map(sign).collect();
    let ring = if scene.sight.ringed().contains(&card.id) { RING.to_string() } else { String::new() };
    if card.is_up { format!("[{face}]{marks}{ring}") } else { format!("{face}{marks}{ring}") }
}

/// Each pile is a line, with the items of lists after it or under its cards.
fn write_group(scene: &Scene, group: &Group, out: &mut Out) -> io::Result<()> {
    let filled = || scene.view.groups.iter().flat_map(|group| &group.piles).filter(|pile| !pile.cards.is_empty());
    let margin = filled().map(|pile| visible_width(&pile.name)).max().unwrap_or(0).min(LONGEST_NAME) + 2;
    if scene.is_idle(group) {
        return writeln!(out, "{:INDENT$}{:margin$}{} cards, face down", "", group.name, group.cards().count());
    }
    let lists = |is_by_column: bool| {
        let list = |reading: &Reading| {
            let beside =
                reading.beside.as_ref().filter(|it| (it.pile, it.is_by_column) == (group.piles[0].id, is_by_column))?;
            Some(Vec::from_iter(beside.items.iter().map(|item| painted(reading, item))))
        };
        Vec::from_iter(scene.sight.readings.iter().filter_map(list))
    };
    let (by_pile, by_column) = (lists(false), lists(true));
    let piles =
        Vec::from_iter(group.piles.iter().map(|pile| Vec::from_iter(pile.cards.iter().map(|card| cell(scene, card)))));
    let widest = |lines: &[Vec<String>]| lines.iter().flatten().map(|cell| visible_width(cell) + 1).max().unwrap_or(0);
    let pitch = widest(&piles).max(widest(&by_column)).max(1);
    let room = PAGE_WIDTH.saturating_sub(INDENT + margin + by_pile.len() * (widest(&by_pile) + 2));
    let longest = piles.iter().chain(&by_column).map(Vec::len).max().unwrap_or(0);
    let across = (room / pitch).clamp(1, MOST_ACROSS).min(longest.max(1));
    let mut line = |name: &str, cells: &[String], after: &str| {
        let padded = cells.iter().map(|cell| format!("{cell}{:1$}", "", pitch - visible_width(cell)));
        let (cells, rest) = (String::from_iter(padded), (across - cells.len()) * pitch);
        writeln!(out, "{}", format!("{:INDENT$}{name:margin$}{cells}{:rest$}{after}", "", "").trim_end())
    };
    for (index, (pile, cells)) in group.piles.iter().zip(&piles).enumerate() {
        let after = String::from_iter(by_pile.iter().map(|items| format!("│ {} ", items[index])));
        for (part, cells) in cells.chunks(across).enumerate() {
            if part == 0 { line(&pile.name, cells, &after) } else { line("", cells, "") }?;
            for items in by_column.iter().filter(|_| group.layout == Layout::Single) {
                line("", &items[part * across..][..cells.len()], "")?;
            }
        }
    }
    let is_grid = group.layout != Layout::Single && longest == across && group.cards().next().is_some();
    by_column.iter().filter(|_| is_grid).try_for_each(|items| line("", items, ""))
}
