//! A table of steps, fitted to the page.

use std::io::{self, Write};

use elmsley_core::text::{printable, visible_width, wrap};
use elmsley_teach::explain::Table;

use crate::cli::output::{Out, PAGE_WIDTH, STRONG};

/// With more subjects than this, they stand one under another.
pub(super) const MOST_COLUMNS: usize = 2;
const GAP: usize = 2;
const NARROWEST_HEADING: usize = 14;

/// `together` heads the one column that many subjects share.
pub(super) fn write_table(table: &Table, together: &str, out: &mut Out) -> io::Result<()> {
    let is_stacked = table.columns.len() > MOST_COLUMNS;
    let mut heading = vec!["Line".to_string(), "After".into()];
    match is_stacked {
        true => heading.push(together.into()),
        false => heading.extend(table.columns.iter().map(|column| column.heading())),
    }
    let mut rows = vec![heading];
    for row in &table.rows {
        // The spaces inside the brackets do not break, so that a pass stays with its number.
        let when =
            Some(row.when()).filter(|when| !when.is_empty()).map(|when| format!(" ({})", when.replace(' ', "\u{a0}")));
        let mut cells = vec![row.line.to_string(), format!("{}{}", row.step, when.unwrap_or_default())];
        if is_stacked {
            let filled = table.columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty());
            cells.push(
                filled.map(|(column, cell)| format!("{}: {cell}", column.subject)).collect::<Vec<_>>().join("\n"),
            );
        } else {
            cells.extend(row.cells.iter().cloned());
        }
        rows.push(cells.iter().map(|cell| printable(cell).into()).collect());
    }
    let widths = column_widths(&rows);
    for (index, row) in rows.iter().enumerate() {
        let cells: Vec<Vec<String>> = row.iter().zip(&widths).map(|(cell, &width)| wrap(cell, width)).collect();
        for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let padded = cells.iter().zip(&widths).map(|(cell, width)| {
                let text = cell.get(line).map_or("", String::as_str);
                format!("{text}{:1$}", "", width.saturating_sub(visible_width(text)) + GAP)
            });
            let text = padded.collect::<String>().trim_end().replace('\u{a0}', " ");
            if index == 0 { writeln!(out, "{STRONG}{text}{STRONG:#}") } else { writeln!(out, "{text}") }?;
        }
    }
    writeln!(out)
}

/// Each column as wide as it would like. To fit the page, headings wrap first, and then the widest columns.
fn column_widths(rows: &[Vec<String>]) -> Vec<usize> {
    let widest = |rows: &[Vec<String>], column: usize| {
        rows.iter().flat_map(|row| row[column].lines()).map(visible_width).max().unwrap_or(0).min(PAGE_WIDTH)
    };
    let columns = 0..rows[0].len();
    let needed: Vec<usize> = columns.clone().map(|column| widest(&rows[1..], column).max(NARROWEST_HEADING)).collect();
    let mut widths: Vec<usize> = columns.map(|column| widest(rows, column)).collect();
    while widths.iter().sum::<usize>() + GAP * (widths.len() - 1) > PAGE_WIDTH {
        let loosest = widths.iter_mut().zip(&needed).max_by_key(|(width, needed)| (**width > **needed, **width));
        loosest.into_iter().for_each(|(width, _)| *width -= 1);
    }
    widths
}
