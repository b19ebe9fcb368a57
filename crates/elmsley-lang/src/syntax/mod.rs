//! Text to tree. The parser is written by hand, for the sake of its messages.

mod expression;
mod holes;
mod lexer;
mod moves;
mod parser;
mod statement;
pub mod tree;

use elmsley_core::limits;
use elmsley_core::source::{Diagnostic, Source, Span};
pub use lexer::RESERVED;
use parser::Parser;

pub fn parse(source: &Source) -> Result<tree::Script, Diagnostic> {
    parser_for(source)?.script()
}

/// Reads text that is one expression and nothing more.
pub fn parse_expression(source: &Source) -> Result<tree::Expr, Diagnostic> {
    parser_for(source)?.lone_expression()
}

/// Whether a bracket is still open, so that more lines must follow.
pub fn is_unfinished(source: &Source) -> bool {
    let tokens = lexer::tokens(source, Span::new(0..source.text().len())).unwrap_or_default();
    let count = |brackets: [&str; 3]| tokens.iter().filter(|token| brackets.contains(&token.text)).count();
    count(["(", "[", "{"]) > count([")", "]", "}"])
}

fn parser_for(source: &Source) -> Result<Parser<'_>, Diagnostic> {
    if source.text().len() > limits::SOURCE_BYTES {
        let limit = limits::SOURCE_BYTES >> 20;
        return Err(Diagnostic::unplaced(format!("the program is longer than the limit of {limit} MiB")));
    }
    Parser::new(source, Span::new(0..source.text().len()))
}
