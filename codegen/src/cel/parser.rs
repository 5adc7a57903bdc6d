//! CEL's grammar. Macros stay calls here; the checker expands them.

use super::lexer::{Token, tokens};
use super::{Constant, Problem};

/// The server's limit on nesting. A chain of `&&` or `||` is balanced, so its length is free.
const MAX_DEPTH: usize = 250;
const RESERVED: [&str; 18] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "package",
    "return",
    "var",
    "void",
    "while",
];
/// From the loosest to the tightest.
const BINARY: [&[&str]; 3] = [&["==", "!=", "<", "<=", ">", ">=", "in"], &["+", "-"], &["*", "/", "%"]];

#[derive(Debug)]
pub(super) struct Expr<'a> {
    pub at: usize,
    pub syntax: Syntax<'a>,
    height: usize,
}

#[derive(Debug)]
pub(super) enum Syntax<'a> {
    Literal(Constant),
    Name(&'a str),
    Select {
        operand: Box<Expr<'a>>,
        field: &'a str,
        optional: bool,
    },
    /// A function, or an operator called by its symbol: `+`, `!`, `?`, `[` or `[?`.
    Call {
        target: Option<Box<Expr<'a>>>,
        function: &'a str,
        args: Vec<Expr<'a>>,
    },
    /// Each item, and whether it is optional.
    List(Vec<(Expr<'a>, bool)>),
    Map(Vec<(Expr<'a>, Expr<'a>, bool)>),
}

type Parsed<'a> = Result<Expr<'a>, Problem>;

pub(super) fn parse(source: &str) -> Parsed<'_> {
    let mut tokens = tokens(source)?;
    tokens.reverse();
    let mut parser = Parser { tokens, depth: 0 };
    let expr = parser.expression()?;
    if *parser.peek() == Token::End { Ok(expr) } else { Err(parser.unexpected("an operator")) }
}

struct Parser<'a> {
    /// The next one is last; `End` is never taken.
    tokens: Vec<(usize, Token<'a>)>,
    depth: usize,
}

fn too_deep(at: usize) -> Problem {
    Problem::new(at, format!("the expression is nested deeper than the limit of {MAX_DEPTH}"))
}

fn node(at: usize, syntax: Syntax<'_>) -> Parsed<'_> {
    let below = match &syntax {
        Syntax::Literal(_) | Syntax::Name(_) => None,
        Syntax::Select { operand, .. } => Some(operand.height),
        Syntax::Call { target, args, .. } => args.iter().chain(target.as_deref()).map(|arg| arg.height).max(),
        Syntax::List(items) => items.iter().map(|(item, _)| item.height).max(),
        Syntax::Map(entries) => entries.iter().map(|(key, value, _)| key.height.max(value.height)).max(),
    };
    let height = below.map_or(0, |below| below + 1);
    if height > 2 * MAX_DEPTH { Err(too_deep(at)) } else { Ok(Expr { at, syntax, height }) }
}

fn operator<'a>(at: usize, function: &'a str, args: Vec<Expr<'a>>) -> Parsed<'a> {
    node(at, Syntax::Call { target: None, function, args })
}

/// Each term comes with the place of the operator before it.
fn balanced<'a>(symbol: &'a str, mut terms: Vec<(usize, Expr<'a>)>) -> Parsed<'a> {
    if terms.len() == 1 {
        return Ok(terms.remove(0).1);
    }
    let right = terms.split_off(terms.len() / 2);
    operator(right[0].0, symbol, vec![balanced(symbol, terms)?, balanced(symbol, right)?])
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &Token<'a> {
        self.tokens.last().map_or(&Token::End, |(_, token)| token)
    }

    fn at(&self) -> usize {
        self.tokens.last().map_or(0, |&(at, _)| at)
    }

    fn take(&mut self, symbol: &str) -> bool {
        self.tokens
            .pop_if(|(_, token)| matches!(token, Token::Symbol(next) | Token::Name(next) if *next == symbol))
            .is_some()
    }

    fn expect(&mut self, symbol: &str) -> Result<(), Problem> {
        if self.take(symbol) { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    fn unexpected(&self, wanted: &str) -> Problem {
        let found = match self.peek() {
            Token::End => "the end".to_owned(),
            Token::Name(text) | Token::Symbol(text) => format!("`{text}`"),
            _ => "a literal".to_owned(),
        };
        Problem::new(self.at(), format!("syntax error: expected {wanted}, found {found}"))
    }

    fn expression(&mut self) -> Parsed<'a> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(too_deep(self.at()));
        }
        let mut expr = self.chain("||")?;
        let at = self.at();
        if self.take("?") {
            let then = self.chain("||")?;
            self.expect(":")?;
            expr = operator(at, "?", vec![expr, then, self.expression()?])?;
        }
        self.depth -= 1;
        Ok(expr)
    }

    fn chain(&mut self, symbol: &'static str) -> Parsed<'a> {
        let (mut terms, mut at) = (Vec::new(), self.at());
        loop {
            terms.push((at, if symbol == "||" { self.chain("&&")? } else { self.binary(0)? }));
            at = self.at();
            if !self.take(symbol) {
                return balanced(symbol, terms);
            }
        }
    }

    fn binary(&mut self, level: usize) -> Parsed<'a> {
        let Some(symbols) = BINARY.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        loop {
            let at = self.at();
            let Some(symbol) = symbols.iter().find(|symbol| self.take(symbol)) else { return Ok(left) };
            left = operator(at, symbol, vec![left, self.binary(level + 1)?])?;
        }
    }

    fn unary(&mut self) -> Parsed<'a> {
        let at = self.at();
        let symbol = if *self.peek() == Token::Symbol("!") { "!" } else { "-" };
        let mut odd = false;
        while !self.at_negative_number() && self.take(symbol) {
            odd = !odd;
        }
        let operand = self.member()?;
        if odd { operator(at, symbol, vec![operand]) } else { Ok(operand) }
    }

    fn at_negative_number(&self) -> bool {
        matches!(self.tokens[..], [.., (_, Token::Int(_) | Token::Double(_)), (_, Token::Symbol("-"))])
    }

    fn member(&mut self) -> Parsed<'a> {
        let mut expr = self.primary()?;
        loop {
            let at = self.at();
            expr = if self.take(".") {
                let (optional, at) = (self.take("?"), self.at());
                let field = self.name(&["in", "true", "false", "null"])?;
                match !optional && self.take("(") {
                    true => node(
                        at,
                        Syntax::Call { target: Some(Box::new(expr)), function: field, args: self.arguments()? },
                    )?,
                    false => node(at, Syntax::Select { operand: Box::new(expr), field, optional })?,
                }
            } else if self.take("[") {
                let symbol = if self.take("?") { "[?" } else { "[" };
                let key = self.expression()?;
                self.expect("]")?;
                operator(at, symbol, vec![expr, key])?
            } else {
                return Ok(expr);
            };
        }
    }

    fn name(&mut self, reserved: &[&str]) -> Result<&'a str, Problem> {
        match *self.peek() {
            Token::Name(name) if reserved.contains(&name) => Err(Problem::new(
                self.at(),
                format!("syntax error: `{name}` is reserved; a field of that name is `__{name}__`"),
            )),
            Token::Name(name) => {
                self.tokens.pop();
                Ok(name)
            }
            _ => Err(self.unexpected("a name")),
        }
    }

    fn arguments(&mut self) -> Result<Vec<Expr<'a>>, Problem> {
        let mut args = Vec::new();
        while !self.take(")") {
            if !args.is_empty() && !self.take(",") {
                return Err(self.unexpected("`,` or `)`"));
            }
            args.push(self.expression()?);
        }
        Ok(args)
    }

    /// Entries up to `close`, with commas between them and perhaps after the last.
    fn entries<T>(
        &mut self,
        close: &str,
        entry: impl Fn(&mut Self, bool) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        let mut entries = Vec::new();
        while !self.take(close) {
            let optional = self.take("?");
            entries.push(entry(self, optional)?);
            if !self.take(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(entries)
    }

    fn primary(&mut self) -> Parsed<'a> {
        let at = self.at();
        if let Some(constant) = self.literal()? {
            return node(at, Syntax::Literal(constant));
        }
        if self.take("(") {
            let inner = self.expression()?;
            return self.expect(")").map(|()| inner);
        }
        if self.take("[") {
            return node(at, Syntax::List(self.entries("]", |parser, optional| Ok((parser.expression()?, optional)))?));
        }
        if self.take("{") {
            let entry = |parser: &mut Self, optional| {
                let key = parser.expression()?;
                parser.expect(":")?;
                Ok((key, parser.expression()?, optional))
            };
            return node(at, Syntax::Map(self.entries("}", entry)?));
        }
        if !self.take(".") && !matches!(self.peek(), Token::Name(_)) {
            return Err(self.unexpected("a value"));
        }
        let name = self.name(&RESERVED)?;
        if self.take("(") { operator(at, name, self.arguments()?) } else { node(at, Syntax::Name(name)) }
    }

    fn literal(&mut self) -> Result<Option<Constant>, Problem> {
        let sign = if self.at_negative_number() && self.take("-") { -1 } else { 1 };
        let constant = match self.peek() {
            Token::Int(magnitude) => {
                let int = i64::try_from(i128::from(*magnitude) * sign);
                Constant::Int(int.map_err(|_| Problem::new(self.at(), "syntax error: the integer is out of range"))?)
            }
            Token::Double(double) => Constant::Double(double * sign as f64),
            Token::Uint(uint) => Constant::Uint(*uint),
            Token::String(text) => Constant::String(text.clone()),
            Token::Bytes(bytes) => Constant::Bytes(bytes.clone()),
            Token::Name("null") => Constant::Null,
            Token::Name(word @ ("true" | "false")) => Constant::Bool(*word == "true"),
            _ => return Ok(None),
        };
        self.tokens.pop();
        Ok(Some(constant))
    }
}
