use crdc_core::support::Type;
use crdc_testkit::Random;

use super::checker::Checker;
use super::parser::{Expr, Syntax, parse};
use super::{Environment, Expected, OldSelf};
use crate::model::Schema;

fn shape(expr: &Expr<'_>) -> String {
    let list = |parts: &mut dyn Iterator<Item = &Expr<'_>>| parts.map(shape).collect::<Vec<_>>().join(" ");
    match &expr.syntax {
        Syntax::Literal(constant) => format!("{constant:?}"),
        Syntax::Name(name) => (*name).to_owned(),
        Syntax::Select { operand, field, optional } => {
            format!("{}.{}{field}", shape(operand), if *optional { "?" } else { "" })
        }
        Syntax::Call { target, function, args } => {
            format!("({function} {})", list(&mut target.as_deref().into_iter().chain(args)))
        }
        Syntax::Index { operand, key, optional } => {
            format!("([{} {} {})", if *optional { "?" } else { "" }, shape(operand), shape(key))
        }
        Syntax::Not(operand) => format!("(! {})", shape(operand)),
        Syntax::Binary(operator, left, right) => format!("({} {} {})", operator.symbol(), shape(left), shape(right)),
        Syntax::Conditional { condition, then, otherwise } => {
            format!("(? {} {} {})", shape(condition), shape(then), shape(otherwise))
        }
        Syntax::List(items) => format!("[{}]", list(&mut items.iter().map(|item| &item.value))),
        Syntax::Map(entries) => {
            format!("{{{}}}", list(&mut entries.iter().flat_map(|(key, entry)| [key, &entry.value])))
        }
    }
}

#[test]
fn operators_bind_and_literals_read_as_the_language_defines() {
    for (source, expected) in [
        ("a || b && !c == d", "(|| a (&& b (== (! c) d)))"),
        ("a - b - c * d in e", "(in (- (- a b) (* c d)) e)"),
        ("a ? b : c ? d : e", "(? a b (? c d e))"),
        ("a -1 - -b", "(- (- a Int(1)) (- b))"),
        ("!!a.?b[?c].f(d) // note", "(f ([? a.?b c) d)"),
        ("[-9223372036854775808, 0x1Fu, .5, 1e2,]", "[Int(-9223372036854775808) Uint(31) Double(0.5) Double(100.0)]"),
        (
            r#"{r'\n': '''a'b''', "\x41\101\u00e9": b'\xff\0001'}"#,
            r#"{String("\\n") String("a'b") String("AAé") Bytes([255, 0, 49])}"#,
        ),
    ] {
        assert_eq!(shape(&parse(source).unwrap()), expected);
    }
}

#[test]
fn any_text_is_checked_or_refused_at_a_place_inside_it() {
    let pieces = "self oldSelf x 1 1u .5e 0x '%d' 'é' \" ''' r' b'\\ \\u ( ) [ ] { } . .? , ? : ! - + < == && || in null has( .all(x, .map(x, .format([ size( int( .matches( // \n";
    let pieces: Vec<_> = pieces.split(' ').collect();
    let mut random = Random(5);
    let schema = Schema { ty: Type::IntOrString, ..Schema::default() };
    for _ in 0..Random::rounds(50_000) {
        let source: String = (0..random.below(9)).map(|_| *random.pick(&pieces)).collect();
        let mut checker =
            Checker::new(Environment { schema: &schema, old_self: OldSelf::Optional, server: None }, Expected::Bool);
        assert!(checker.check_source(&source).is_some() || !checker.problems.is_empty(), "{source:?}");
        assert!(checker.problems.iter().all(|problem| problem.at <= source.len()), "{source:?}");
    }
}
