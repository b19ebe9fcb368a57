//! The grammar of expressions and strings.

use elmsley_core::source::{Diagnostic, Span};

use super::lexer::{self, Kind};
use super::parser::{Parsed, Parser};
use super::tree::{Clause, Comprehension, Expr, ExprKind, Name, Operator, Text, TextPart};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Loosest,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sum,
    Product,
}

fn operator(text: &str) -> Option<(Operator, Binding)> {
    Some(match text {
        "or" => (Operator::Or, Binding::Or),
        "and" => (Operator::And, Binding::And),
        "==" => (Operator::Equal, Binding::Comparison),
        "!=" => (Operator::NotEqual, Binding::Comparison),
        "<" => (Operator::Less, Binding::Comparison),
        "<=" => (Operator::AtMost, Binding::Comparison),
        ">" => (Operator::Greater, Binding::Comparison),
        ">=" => (Operator::AtLeast, Binding::Comparison),
        "in" => (Operator::In, Binding::Comparison),
        ".." => (Operator::Range, Binding::Range),
        "+" => (Operator::Add, Binding::Sum),
        "-" => (Operator::Subtract, Binding::Sum),
        "*" => (Operator::Multiply, Binding::Product),
        "/" => (Operator::Divide, Binding::Product),
        "%" => (Operator::Remainder, Binding::Product),
        _ => return None,
    })
}

impl Parser<'_> {
    pub fn lone_expression(&mut self) -> Parsed<Expr> {
        let expression = self.expression()?;
        if self.peek().kind == Kind::End { Ok(expression) } else { Err(self.expected("the end of the expression")) }
    }

    pub fn expression(&mut self) -> Parsed<Expr> {
        self.tighter_than(Binding::Loosest)
    }

    pub fn optional_expression(&mut self) -> Parsed<Option<Expr>> {
        let ends = self.at_statement_end() || ["face", "from", "to", "at"].iter().any(|word| self.sees(word));
        if ends { Ok(None) } else { self.expression().map(Some) }
    }

    fn tighter_than(&mut self, floor: Binding) -> Parsed<Expr> {
        let depth = self.depth;
        self.deepen()?;
        let mut left = self.prefixed()?;
        let mut previous = None;
        loop {
            let is_not_in = self.sees("not") && self.ahead(1).text == "in";
            let next = operator(self.ahead(usize::from(is_not_in)).text);
            let Some((operator, binding)) = next.filter(|&(_, binding)| binding > floor) else { break };
            if previous == Some(binding) && matches!(binding, Binding::Comparison | Binding::Range) {
                return Err(self.chained(binding));
            }
            self.eat("not");
            self.take();
            self.deepen()?;
            let right = self.tighter_than(binding)?;
            let span = left.span.to(right.span);
            left = Expr::new(ExprKind::Binary(operator, left, right), span);
            if is_not_in {
                left = Expr::new(ExprKind::Not(left), span);
            }
            previous = Some(binding);
        }
        self.depth = depth;
        Ok(left)
    }

    fn chained(&self, binding: Binding) -> Diagnostic {
        let (message, hint) = match binding {
            Binding::Range => ("a range has only two ends", "join two ranges with brackets: `(1..3) + (7..9)`"),
            _ => ("comparisons do not chain", "join them with `and`, as in `1 < x and x < 5`"),
        };
        Diagnostic::at(self.peek().span, message).hint(hint)
    }

    fn prefixed(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        let kind = if self.eat("-") {
            ExprKind::Negate(self.tighter_than(Binding::Product)?)
        } else if self.eat("not") {
            ExprKind::Not(self.tighter_than(Binding::Not)?)
        } else if self.eat("ask") {
            ExprKind::Ask(self.expression()?)
        } else if self.eat("choose") {
            self.choice(start)?
        } else if self.eat("??") {
            self.value_hole(start)?
        } else if self.eat("if") {
            self.conditional()?
        } else {
            return self.postfixed();
        };
        Ok(Expr::new(kind, self.since(start)))
    }

    fn choice(&mut self, keyword: Span) -> Parsed<ExprKind> {
        if self.is_choosing {
            return Err(Diagnostic::at(keyword, "this `choose` is inside the list of the one before it")
                .hint("put each in brackets, as in `(choose 1..6) + (choose 1..6)`"));
        }
        self.is_choosing = true;
        let options = self.options()?;
        let choice =
            if self.eat("by") { ExprKind::ChooseBy(options, self.options()?) } else { ExprKind::Choose(options) };
        self.is_choosing = false;
        Ok(choice)
    }

    /// The list of a `choose` or a `??`, which is everything up to a comparison.
    pub fn options(&mut self) -> Parsed<Expr> {
        self.tighter_than(Binding::Comparison)
    }

    fn conditional(&mut self) -> Parsed<ExprKind> {
        let condition = self.expression()?;
        self.expect("then")?;
        let yes = self.expression()?;
        self.expect("else")?;
        Ok(ExprKind::If(condition, yes, self.expression()?))
    }

    fn postfixed(&mut self) -> Parsed<Expr> {
        let mut value = self.primary()?;
        loop {
            let start = value.span;
            let kind = if self.sees("[") {
                ExprKind::Index(value, self.bracketed("]", Self::expression)?)
            } else if self.sees(".") && self.ahead(1).text.starts_with(char::is_alphabetic) {
                self.take();
                let field = self.take();
                ExprKind::Field(value, Name { text: field.text.into(), span: field.span })
            } else {
                return Ok(value);
            };
            self.deepen()?;
            value = Expr::new(kind, self.since(start));
        }
    }

    /// Takes the opening bracket, `inside`, and `closer`.
    pub fn bracketed<T>(&mut self, closer: &str, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let opener = self.take().span;
        let outside = (std::mem::take(&mut self.is_choosing), std::mem::take(&mut self.is_in_hole));
        let parsed = inside(self)?;
        (self.is_choosing, self.is_in_hole) = outside;
        self.close(opener, closer)?;
        Ok(parsed)
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let token = self.peek();
        let name = || Name { text: token.text.into(), span: token.span };
        let kind = match (token.kind, token.text) {
            (Kind::Text, _) => ExprKind::Text(self.text()?),
            (_, "(") => ExprKind::Group(self.bracketed(")", Self::expression)?),
            (_, "[") => self.bracketed("]", Self::items)?,
            (Kind::Name, _) | (_, "any" | "all") if self.ahead(1).text == "(" => {
                self.take();
                ExprKind::Call(name(), self.arguments()?)
            }
            _ => {
                let kind = match (token.kind, token.text) {
                    (Kind::Number(number), _) => ExprKind::Number(number),
                    (Kind::Card(face), _) => ExprKind::Card(face),
                    (Kind::Name, _) => ExprKind::Name(name()),
                    (_, "true" | "false") => ExprKind::Truth(token.text == "true"),
                    (_, "as") => return Err(self.expected("a value").hint("the ace of spades is `AS`, in upper case")),
                    _ => return Err(self.expected("a value")),
                };
                self.take();
                kind
            }
        };
        Ok(Expr::new(kind, self.since(token.span)))
    }

    /// `(a, b)`, or a comprehension without its own brackets.
    pub fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        self.bracketed(")", |parser| {
            let start = parser.peek().span;
            Ok(match parser.items()? {
                ExprKind::List(arguments) => arguments,
                comprehension => vec![Expr::new(comprehension, parser.since(start))],
            })
        })
    }

    fn items(&mut self) -> Parsed<ExprKind> {
        if self.sees("]") || self.sees(")") {
            return Ok(ExprKind::List(Vec::new()));
        }
        let mut items = self.separated(Self::expression)?;
        if items.len() > 1 || !self.sees("for") {
            return Ok(ExprKind::List(items));
        }
        let mut clauses = Vec::new();
        while self.eat("for") {
            self.deepen()?;
            let name = self.name()?;
            self.expect("in")?;
            let list = self.expression()?;
            let filter = if self.eat("if") { Some(self.expression()?) } else { None };
            clauses.push(Clause { name, list, filter });
        }
        Ok(ExprKind::Comprehension(Comprehension { item: items.remove(0), clauses }))
    }

    pub fn text(&mut self) -> Parsed<Text> {
        if self.peek().kind != Kind::Text {
            return Err(self.expected("text in double quotes"));
        }
        let token = self.take();
        let end = token.span.range().end - 1;
        let mut rest = &token.text[1..token.text.len() - 1];
        let (mut parts, mut words) = (Vec::new(), String::new());
        while let Some(c) = rest.chars().next() {
            rest = &rest[c.len_utf8()..];
            match (c, rest.bytes().next()) {
                ('\\', Some(escaped @ (b'n' | b'"' | b'\\' | b'{' | b'}'))) => {
                    words.push(if escaped == b'n' { '\n' } else { escaped.into() });
                    rest = &rest[1..];
                }
                ('{', _) => {
                    let (start, length) = (end - rest.len(), lexer::closing(rest, b'}').unwrap_or(rest.len()));
                    parts.push(TextPart::Words(std::mem::take(&mut words)));
                    parts.push(TextPart::Value(self.interpolated(Span::new(start..start + length))?));
                    rest = rest.get(length + 1..).unwrap_or_default();
                }
                _ => words.push(c),
            }
        }
        parts.push(TextPart::Words(words));
        Ok(Text { parts, span: token.span })
    }

    fn interpolated(&mut self, span: Span) -> Parsed<Expr> {
        let mut inner = Parser::new(self.source, span)?;
        inner.depth = self.depth + 1;
        let expression = inner.lone_expression()?;
        self.holes.append(&mut inner.holes);
        Ok(expression)
    }
}
