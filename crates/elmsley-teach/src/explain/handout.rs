//! The handout: one HTML file that prints on A4.

use elmsley_core::text::{escape_markup, grouped, listed};
use elmsley_lang::program::CardId;
use elmsley_prove::{Crib, CribLine};

use super::findings::shortened;
use super::pictured_run::PicturedRun;
use super::run::Reading;
use super::run::scenes::{Scene, ShownRun};
use super::steps::Row;
use super::{Detail, Explanation, Reason, Table, braid, layout, notes_html};

/// More would not be legible on paper, so the pictures are left out.
pub(super) const MOST_CARDS: usize = 208;
const MOST_WATCHED_ROWS: usize = 24;
const MOST_CRIB_LINES: usize = 512;

pub(super) fn html(explanation: &Explanation, detail: Detail, run: &ShownRun, paths: Option<&PicturedRun>) -> String {
    let (title, source) = (escape_markup(explanation.title()), &explanation.program.source);
    let mut body = format!("<h1>{title}</h1>\n<div class=\"notes\">\n{}</div>\n", notes_html(&source.notes()));
    if let Some(result) = explanation.result() {
        let parameters = explanation.parameters();
        let parameters = if parameters.is_empty() { parameters } else { format!("With {parameters}.") };
        let (result, parameters) = (escape_markup(&result), escape_markup(&parameters));
        body +=
            &format!("<p class=\"result\"><strong>{result}</strong> <span class=\"aside\">{parameters}</span></p>\n");
    }
    body.extend(explanation.proof().and_then(|proof| proof.crib.as_deref()).map(crib));
    if !explanation.reasons.is_empty() {
        body += &reasons(&explanation.reasons);
    }
    let table = explanation.table(detail);
    if !table.rows.is_empty() || explanation.stopped().is_some() {
        body +=
            &format!("<h2>Step by step, in every run</h2>\n<p class=\"aside\">{}</p>\n{}", Table::KEY, steps(&table));
        body.extend(explanation.remarks().iter().map(|remark| format!("<p>{}</p>\n", with_code(remark))));
    }
    body += &performance(explanation, detail, run, paths);
    body += &listing(source.text());
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
        include_str!("handout.css")
    )
}

/// Text in which backticks mark code.
fn with_code(text: &str) -> String {
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => escape_markup(piece),
        _ => format!("<code>{}</code>", escape_markup(piece)),
    };
    text.split('`').enumerate().map(piece).collect()
}

fn steps(table: &Table) -> String {
    let headings: String =
        table.columns.iter().map(|column| format!("<th>{}</th>", with_code(&column.heading()))).collect();
    let row = |row: &Row| {
        let cells: String = row.cells.iter().map(|cell| format!("<td>{}</td>", escape_markup(cell))).collect();
        let (line, step, when) = (row.line, escape_markup(&row.step), row.when());
        format!(
            "<tr><td class=\"quiet\">{line}</td><td><code>{step}</code> <span class=\"quiet\">{when}</span></td>{cells}</tr>\n"
        )
    };
    let rows: String = table.rows.iter().map(row).collect();
    format!(
        "<table>\n<thead><tr><th>Line</th><th>After</th>{headings}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table>\n"
    )
}

fn crib(crib: &Crib) -> String {
    let line = |line: CribLine| {
        let [seen, guess] = [line.seen, line.guess].map(|value| escape_markup(&shortened(vec![value.to_string()], 1)));
        let odds = if line.probability.is_integer() { String::new() } else { line.probability.to_string() };
        format!("<li>{seen} → <b>{guess}</b> <span class=\"quiet\">{odds}</span></li>\n")
    };
    let lines: String = crib.lines().take(MOST_CRIB_LINES).map(line).collect();
    let mut key = format!("From what is seen, `{}`, to the best guess at `{}`.", crib.seen, crib.secret);
    key += " Where a guess is not sure, its odds follow.";
    if crib.len() > MOST_CRIB_LINES {
        let all = grouped(crib.len());
        key += &format!(
            " These are the first {MOST_CRIB_LINES} lines of {all}: `elmsley prove --crib FILE` writes them all."
        );
    }
    format!("<h2>The crib</h2>\n<p class=\"aside\">{}</p>\n<ul class=\"crib\">\n{lines}</ul>\n", with_code(&key))
}

fn reasons(reasons: &[Reason]) -> String {
    let item = |reason: &Reason| {
        let (when, sentence, code) =
            (with_code(&reason.when), with_code(&reason.sentence), escape_markup(&reason.code()));
        format!("<li><b>{when}.</b> {sentence}<br><code class=\"quiet\">{code}</code></li>\n")
    };
    let items: String = reasons.iter().map(item).collect();
    format!(
        "<h2>{}</h2>\n<p class=\"aside\">{}</p>\n<ul class=\"reasons\">\n{items}</ul>\n",
        Reason::HEADING,
        Reason::KEY
    )
}

/// What the marks in a picture stand for, and the values of its watches.
fn legend(scene: &Scene) -> String {
    let ring = scene.sight.ring().map(|ring| {
        let words = with_code(&format!("`{}` can be: {}", ring.name, ring.words));
        format!("<li><i style=\"border-color:{}\"></i>{words}</li>", layout::RING)
    });
    let reading = |reading: &Reading| {
        let (label, words, colour) =
            (escape_markup(&reading.label), escape_markup(&reading.words), layout::colour_of(reading));
        let swatch =
            if reading.cards.is_empty() { String::new() } else { format!("<i style=\"background:{colour}\"></i>") };
        format!("<li>{swatch}{label}: <b style=\"color:{colour}\">{words}</b></li>")
    };
    let items: String = ring.into_iter().chain(scene.sight.readings.iter().map(reading)).collect();
    if items.is_empty() { items } else { format!("<ul class=\"legend\">{items}</ul>") }
}

fn pictures(scenes: &[Scene], followed: &[(CardId, String)]) -> String {
    let figure = |(scene, number): (&Scene, usize)| {
        let caption = scene.caption();
        let (picture, legend, caption) = (layout::svg(scene, followed, &caption), legend(scene), with_code(&caption));
        format!("<figure><figcaption><b>{number}.</b> {caption}</figcaption>\n{picture}{legend}</figure>\n")
    };
    let figures: String = scenes.iter().zip(1..).map(figure).collect();
    let mut key =
        "A spread has its top card on the left, and a column has it nearest. Shaded cards lie face down.".to_string();
    if scenes.iter().any(|scene| scene.sight.ring().is_some()) {
        key += " A yellow border shows where the card can be, for all that the performer knows.";
    }
    if scenes.iter().flat_map(|scene| &scene.sight.readings).any(|reading| !reading.trail.is_empty()) {
        key += " Dots show where a mark has been.";
    }
    if !followed.is_empty() {
        key += &format!(" A heavy border marks {}.", listed(followed.iter().map(|(_, names)| format!("`{names}`"))));
    }
    format!("<p class=\"aside\">{}</p>\n<div class=\"scenes\">\n{figures}</div>\n", with_code(&key))
}

fn performance(explanation: &Explanation, detail: Detail, run: &ShownRun, paths: Option<&PicturedRun>) -> String {
    let mut html = String::new();
    if !run.scenes.is_empty() {
        // A program that has watches marks its own cards.
        let followed = paths.filter(|_| explanation.program.tree.watches.is_empty());
        html += &pictures(&run.scenes, followed.map_or(&[], |paths| &paths.followed));
    }
    let (table, gap) = explanation.watched_table(run, detail, MOST_WATCHED_ROWS);
    // A picture already shows what never changes.
    if table.rows.len() > usize::from(!run.scenes.is_empty()) {
        html += &steps(&table);
        html.extend(gap.map(|gap| format!("<p class=\"aside\">{gap}</p>\n")));
    }
    if !html.is_empty() {
        html.insert_str(0, "<h2>One performance</h2>\n");
    }
    if let Some(paths) = paths.filter(|paths| paths.moves_a_card() && !run.scenes.is_empty()) {
        let braid = braid::svg(paths, explanation.title());
        html +=
            &format!("<section class=\"braid\"><h2>The paths of the cards</h2>\n<figure>{braid}</figure></section>\n");
    }
    html
}

/// The program without its notes. Lines keep their numbers, since the table refers to them.
fn listing(text: &str) -> String {
    let is_code = |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with("##");
    let line = |(text, number): (&str, usize)| {
        format!("<pre><span class=\"quiet\">{number}</span>{}</pre>\n", escape_markup(text))
    };
    let lines: String = text.lines().zip(1..).filter(|(line, _)| is_code(line)).map(line).collect();
    format!("<section class=\"listing\"><h2>The program</h2>\n{lines}</section>\n")
}
