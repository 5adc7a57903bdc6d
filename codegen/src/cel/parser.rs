//! CEL's grammar. Macros stay calls here; the checker expands them.

use crdc_core::support::cel::RESERVED;

use super::lexer::{Token, tokens};
use super::mistake::Mistake;
use crate::model::{Comparison, Connective, Constant, Float};

/// The server's limit on nesting. A chain of `&&` or `||` is balanced, so its length is free.
const MAX_DEPTH: usize = 250;
/// The reserved words that the grammar itself uses, which cannot even follow a dot.
const KEYWORDS: [&str; 4] = ["in", "true", "false", "null"];
/// From the loosest to the tightest. They are functions, named by their symbols.
const ARITHMETIC: [&[&str]; 2] = [&["+", "-"], &["*", "/", "%"]];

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
    Index {
        operand: Box<Expr<'a>>,
        key: Box<Expr<'a>>,
        optional: bool,
    },
    Not(Box<Expr<'a>>),
    Binary(Operator, Box<Expr<'a>>, Box<Expr<'a>>),
    Conditional {
        condition: Box<Expr<'a>>,
        then: Box<Expr<'a>>,
        otherwise: Box<Expr<'a>>,
    },
    /// A function, a method, a macro, or arithmetic.
    Call {
        target: Option<Box<Expr<'a>>>,
        function: &'a str,
        args: Vec<Expr<'a>>,
    },
    List(Vec<Entry<'a>>),
    Map(Vec<(Expr<'a>, Entry<'a>)>),
}

/// The binary operators that are not in the table of functions.
#[derive(Clone, Copy, Debug)]
pub(super) enum Operator {
    Logic(Connective),
    Compare(Comparison),
    In,
}

/// An item of a list literal, or a value of a map literal.
#[derive(Debug)]
pub(super) struct Entry<'a> {
    pub value: Expr<'a>,
    pub optional: bool,
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Logic(connective) => connective.symbol(),
            Self::Compare(comparison) => comparison.symbol(),
            Self::In => "in",
        }
    }
}

type Parsed<'a> = Result<Expr<'a>, Mistake>;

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

fn too_deep(at: usize) -> Mistake {
    Mistake::new(at, format!("the expression is nested deeper than the limit of {MAX_DEPTH}"))
}

fn node(at: usize, syntax: Syntax<'_>) -> Parsed<'_> {
    let below = match &syntax {
        Syntax::Literal(_) | Syntax::Name(_) => None,
        Syntax::Select { operand, .. } | Syntax::Not(operand) => Some(operand.height),
        Syntax::Index { operand: left, key: right, .. } | Syntax::Binary(_, left, right) => {
            Some(left.height.max(right.height))
        }
        Syntax::Conditional { condition, then, otherwise } => {
            Some(condition.height.max(then.height).max(otherwise.height))
        }
        Syntax::Call { target, args, .. } => args.iter().chain(target.as_deref()).map(|arg| arg.height).max(),
        Syntax::List(items) => items.iter().map(|item| item.value.height).max(),
        Syntax::Map(entries) => entries.iter().map(|(key, entry)| key.height.max(entry.value.height)).max(),
    };
    let height = below.map_or(0, |below| below + 1);
    if height > 2 * MAX_DEPTH { Err(too_deep(at)) } else { Ok(Expr { at, syntax, height }) }
}

fn call<'a>(at: usize, function: &'a str, args: Vec<Expr<'a>>) -> Parsed<'a> {
    node(at, Syntax::Call { target: None, function, args })
}

fn binary<'a>(at: usize, operator: Operator, left: Expr<'a>, right: Expr<'a>) -> Parsed<'a> {
    node(at, Syntax::Binary(operator, Box::new(left), Box::new(right)))
}

/// Each term comes with the place of the operator before it.
fn balanced(connective: Connective, mut terms: Vec<(usize, Expr<'_>)>) -> Parsed<'_> {
    if terms.len() == 1 {
        return Ok(terms.remove(0).1);
    }
    let right = terms.split_off(terms.len() / 2);
    let at = right[0].0;
    binary(at, Operator::Logic(connective), balanced(connective, terms)?, balanced(connective, right)?)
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

    fn expect(&mut self, symbol: &str) -> Result<(), Mistake> {
        if self.take(symbol) { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    fn unexpected(&self, wanted: &str) -> Mistake {
        let found = match self.peek() {
            Token::End => "the end".to_owned(),
            Token::Name(text) | Token::Symbol(text) => format!("`{text}`"),
            _ => "a literal".to_owned(),
        };
        Mistake::new(self.at(), format!("syntax error: expected {wanted}, found {found}"))
    }

    fn expression(&mut self) -> Parsed<'a> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(too_deep(self.at()));
        }
        let mut expr = self.chain(Connective::Or)?;
        let at = self.at();
        if self.take("?") {
            let condition = Box::new(expr);
            let then = Box::new(self.chain(Connective::Or)?);
            self.expect(":")?;
            let otherwise = Box::new(self.expression()?);
            expr = node(at, Syntax::Conditional { condition, then, otherwise })?;
        }
        self.depth -= 1;
        Ok(expr)
    }

    fn chain(&mut self, connective: Connective) -> Parsed<'a> {
        let mut terms = Vec::new();
        let mut at = self.at();
        loop {
            let term = match connective {
                Connective::Or => self.chain(Connective::And)?,
                Connective::And => self.relation()?,
            };
            terms.push((at, term));
            at = self.at();
            if !self.take(connective.symbol()) {
                return balanced(connective, terms);
            }
        }
    }

    fn relation(&mut self) -> Parsed<'a> {
        let mut left = self.arithmetic(0)?;
        loop {
            let at = self.at();
            let mut relations = Comparison::ALL.map(Operator::Compare).into_iter().chain([Operator::In]);
            let Some(operator) = relations.find(|operator| self.take(operator.symbol())) else { return Ok(left) };
            left = binary(at, operator, left, self.arithmetic(0)?)?;
        }
    }

    fn arithmetic(&mut self, level: usize) -> Parsed<'a> {
        let Some(symbols) = ARITHMETIC.get(level) else { return self.unary() };
        let mut left = self.arithmetic(level + 1)?;
        loop {
            let at = self.at();
            let Some(symbol) = symbols.iter().find(|symbol| self.take(symbol)) else { return Ok(left) };
            left = call(at, symbol, vec![left, self.arithmetic(level + 1)?])?;
        }
    }

    /// Pairs of `!` or of `-` cancel out.
    fn unary(&mut self) -> Parsed<'a> {
        let at = self.at();
        let is_not = *self.peek() == Token::Symbol("!");
        let symbol = if is_not { "!" } else { "-" };
        let mut odd = false;
        while !self.at_negative_number() && self.take(symbol) {
            odd = !odd;
        }
        let operand = self.member()?;
        if !odd {
            Ok(operand)
        } else if is_not {
            node(at, Syntax::Not(Box::new(operand)))
        } else {
            call(at, symbol, vec![operand])
        }
    }

    fn at_negative_number(&self) -> bool {
        matches!(self.tokens[..], [.., (_, Token::Int(_) | Token::Double(_)), (_, Token::Symbol("-"))])
    }

    fn member(&mut self) -> Parsed<'a> {
        let mut expr = self.primary()?;
        loop {
            let at = self.at();
            if self.take(".") {
                expr = self.field_or_method(Box::new(expr))?;
            } else if self.take("[") {
                let optional = self.take("?");
                let key = Box::new(self.expression()?);
                self.expect("]")?;
                expr = node(at, Syntax::Index { operand: Box::new(expr), key, optional })?;
            } else {
                return Ok(expr);
            }
        }
    }

    /// What follows a dot.
    fn field_or_method(&mut self, operand: Box<Expr<'a>>) -> Parsed<'a> {
        let optional = self.take("?");
        let at = self.at();
        let field = self.name(&KEYWORDS)?;
        if !optional && self.take("(") {
            node(at, Syntax::Call { target: Some(operand), function: field, args: self.arguments()? })
        } else {
            node(at, Syntax::Select { operand, field, optional })
        }
    }

    fn name(&mut self, reserved: &[&str]) -> Result<&'a str, Mistake> {
        match *self.peek() {
            Token::Name(name) if reserved.contains(&name) => Err(Mistake::new(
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

    fn arguments(&mut self) -> Result<Vec<Expr<'a>>, Mistake> {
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
        entry: impl Fn(&mut Self, bool) -> Result<T, Mistake>,
    ) -> Result<Vec<T>, Mistake> {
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
            self.expect(")")?;
            return Ok(inner);
        }
        if self.take("[") {
            let item = |parser: &mut Self, optional| Ok(Entry { value: parser.expression()?, optional });
            return node(at, Syntax::List(self.entries("]", item)?));
        }
        if self.take("{") {
            let entry = |parser: &mut Self, optional| {
                let key = parser.expression()?;
                parser.expect(":")?;
                Ok((key, Entry { value: parser.expression()?, optional }))
            };
            return node(at, Syntax::Map(self.entries("}", entry)?));
        }
        if !self.take(".") && !matches!(self.peek(), Token::Name(_)) {
            return Err(self.unexpected("a value"));
        }
        let name = self.name(&RESERVED)?;
        if self.take("(") { call(at, name, self.arguments()?) } else { node(at, Syntax::Name(name)) }
    }

    fn literal(&mut self) -> Result<Option<Constant>, Mistake> {
        let sign = if self.at_negative_number() && self.take("-") { -1 } else { 1 };
        let constant = match self.peek() {
            Token::Int(magnitude) => {
                let int = i64::try_from(i128::from(*magnitude) * sign);
                Constant::Int(int.map_err(|_| Mistake::new(self.at(), "syntax error: the integer is out of range"))?)
            }
            Token::Double(double) => Constant::Double(Float(double * sign as f64)),
            Token::Uint(uint) => Constant::Uint(*uint),
            Token::String(text) => Constant::String(text.clone()),
            Token::Bytes(bytes) => Constant::Bytes(bytes.clone()),
            Token::Name("null") => Constant::Null,
            Token::Name("true") => Constant::Bool(true),
            Token::Name("false") => Constant::Bool(false),
            _ => return Ok(None),
        };
        self.tokens.pop();
        Ok(Some(constant))
    }
}
