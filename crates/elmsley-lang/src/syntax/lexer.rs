//! Text to tokens.

use elmsley_core::cards::Face;
use elmsley_core::limits;
use elmsley_core::source::{Diagnostic, Source, Span};
use logos::Logos;

/// This list never grows, so that no new feature can break a user's names.
#[rustfmt::skip]
pub const RESERVED: [&str; 37] = [
    "trick", "param", "let", "secret", "pile", "piles", "move", "say", "if", "while", "repeat", "for", "with",
    "spectator", "claim", "assume", "report",
    "then", "else", "in", "choose", "ask", "and", "or", "not", "true", "false", "from", "to", "on", "under", "into",
    "at", "as", "face", "all", "any",
];
/// The first so many reserved words start a statement.
pub(super) const STATEMENT_WORDS: usize = 17;

#[derive(Logos)]
#[logos(skip r"[ \t\f\u{a0}\u{2000}-\u{200d}\u{202f}\u{2060}\u{3000}\u{feff}]+")]
enum Raw {
    #[token("#", skip_comment)]
    Comment,
    #[regex(r"[\n\v\u{85}\u{2028}\u{2029}]")]
    LineEnd,
    #[regex(r"[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*")]
    Word,
    #[token("\"", skip_text)]
    Text(bool),
    #[regex(r"==|!=|<=|>=|\.\.|\?\?|[-+*/%<>=.,;|()\[\]{}]")]
    Symbol,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    /// A reserved word or a symbol, told apart by its text.
    Fixed,
    Number(i64),
    Card(Face),
    Text,
    LineEnd,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'s> {
    pub kind: Kind,
    pub text: &'s str,
    pub span: Span,
}

fn skip_comment(lexer: &mut logos::Lexer<Raw>) {
    lexer.bump(lexer.remainder().find('\n').unwrap_or(lexer.remainder().len()));
}

/// Takes the rest of a string, and tells whether it was closed.
fn skip_text(lexer: &mut logos::Lexer<Raw>) -> bool {
    let length = closing(lexer.remainder(), b'"');
    lexer.bump(length.map_or(0, |length| length + 1));
    length.is_some()
}

/// Where the string (`"`) or the expression in a string (`}`) that began before `text` closes. The two may nest.
pub(super) fn closing(text: &str, closer: u8) -> Option<usize> {
    let mut open = vec![closer];
    let mut bytes = text.bytes().enumerate().take_while(|&(_, byte)| byte != b'\n');
    while let Some((at, byte)) = bytes.next() {
        match (*open.last()?, byte) {
            (awaited, _) if awaited == byte => drop(open.pop()),
            (b'"', b'\\') => drop(bytes.next()),
            (b'"', b'{') => open.push(b'}'),
            (b'}', b'"') => open.push(b'"'),
            _ => {}
        }
        if open.is_empty() || open.len() > limits::NESTING {
            return open.is_empty().then_some(at);
        }
    }
    None
}

/// The tokens of `within`, ending with [`Kind::End`]. Line ends inside `( )` and `[ ]`, or before `else`, are dropped.
pub(super) fn tokens(source: &Source, within: Span) -> Result<Vec<Token<'_>>, Diagnostic> {
    let offset = within.range().start;
    let mut lexer = Raw::lexer(source.slice(within));
    let mut tokens: Vec<Token> = Vec::new();
    let (mut brackets, mut has_hole) = (0_usize, false);
    while let Some(raw) = lexer.next() {
        let (text, start) = (lexer.slice(), offset + lexer.span().start);
        let span = Span::new(start..start + text.len());
        let kind = match raw {
            Ok(Raw::Comment) => continue,
            Ok(Raw::LineEnd) if brackets > 0 => continue,
            Ok(Raw::LineEnd) => Kind::LineEnd,
            Ok(Raw::Word) => word(text, span)?,
            Ok(Raw::Text(true)) => Kind::Text,
            Ok(Raw::Text(false)) => return Err(unclosed_text(span, lexer.remainder())),
            Ok(Raw::Symbol) if text == "|" && !has_hole => return Err(stray_character(source, start)),
            Ok(Raw::Symbol) => Kind::Fixed,
            Err(()) => return Err(stray_character(source, start)),
        };
        match text {
            "(" | "[" => brackets += 1,
            ")" | "]" => brackets = brackets.saturating_sub(1),
            "??" => has_hole = true,
            "else" => while tokens.pop_if(|last| last.kind == Kind::LineEnd).is_some() {},
            _ => {}
        }
        tokens.push(Token { kind, text, span });
    }
    let last = tokens.iter().rfind(|token| token.kind != Kind::LineEnd);
    let end = last.map_or(offset, |token| token.span.range().end);
    tokens.push(Token { kind: Kind::End, text: "", span: Span::new(end..end) });
    Ok(tokens)
}

fn word(text: &str, span: Span) -> Result<Kind, Diagnostic> {
    let starts_with_digit = text.starts_with(|c: char| c.is_numeric());
    if starts_with_digit && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_') {
        let too_large = |_| Diagnostic::at(span, "this number is too large").hint(format!("the most is {}", i64::MAX));
        return text.replace('_', "").parse().map(Kind::Number).map_err(too_large);
    }
    if let Some(face) = Face::from_literal(text) {
        return Ok(Kind::Card(face));
    }
    if !starts_with_digit && !text.contains(char::is_uppercase) {
        return Ok(if RESERVED.contains(&text) { Kind::Fixed } else { Kind::Name });
    }
    let hint = match Face::from_literal(&text.to_uppercase()) {
        Some(face) => format!("cards are upper case: write `{face}`"),
        None if ["A", "J", "Q", "K"].contains(&text) => {
            "a value is a number, or `ace`, `jack`, `queen` or `king`; a card also needs its suit, as in `KS`".into()
        }
        None if starts_with_digit => "a card is A, 2 to 10, J, Q or K and then C, H, S or D, as in `10H`".into(),
        None => format!("names and moves are lower case: write `{}`", text.to_lowercase()),
    };
    Err(Diagnostic::at(span, format!("`{text}` is not a name, a number or a card")).hint(hint))
}

fn unclosed_text(quote: Span, rest: &str) -> Diagnostic {
    let line = rest.lines().next().unwrap_or_default();
    let hint = if line.contains('"') && line.contains('{') {
        "a `{` starts an expression and needs its `}`; write `\\{` for the bracket itself"
    } else if line.contains(['“', '”']) {
        "it ends with a curly quote from a word processor; type a straight `\"`"
    } else {
        "end it with `\"` on the same line"
    };
    Diagnostic::at(quote, "this string is never closed").hint(hint)
}

pub(super) fn stray_character(source: &Source, at: usize) -> Diagnostic {
    let stray = source.text().get(at..).and_then(|rest| rest.chars().next()).unwrap_or_default();
    let hint = match stray {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            "this curly quote comes from a word processor; type a straight `\"`"
        }
        '\'' | '`' => "strings go in double quotes, as in `\"DU\"`",
        '–' | '—' | '−' => "this dash comes from a word processor; type a plain `-`",
        '…' => "write a range with two dots, as in `1..13`",
        '×' => "multiply with `*`",
        '÷' => "divide with `/`",
        '≠' => "write `!=`",
        '≤' => "write `<=`",
        '≥' => "write `>=`",
        '&' => "write `and`",
        '|' => "write `or`",
        '?' => "a hole for `elmsley invent` is written `??`",
        '!' => "write `not`, or `!=` for \"is not equal to\"",
        ':' => "a block goes in `{ }`, and a range is written `1..5`",
        '♣' | '♥' | '♠' | '♦' => "write the suit as a letter, as in `AS` or `10H`",
        _ => "a comment starts with `#`, and patter goes in `say \"…\"`",
    };
    let shown = if stray.is_control() { stray.escape_unicode().to_string() } else { stray.to_string() };
    Diagnostic::at(Span::new(at..at + stray.len_utf8()), format!("`{shown}` has no meaning here")).hint(hint)
}
