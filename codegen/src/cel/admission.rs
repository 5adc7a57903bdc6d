//! The expressions of admission policies, webhooks and device selectors, which the server compiles as it takes them.
//!
//! Their objects have no schema, so only what is sure is reported: the syntax, the names, and a test that is no boolean.

use crdc_document::Node;
use crdc_document::path::follow;

use super::checker::TYPE_NAMES;
use super::parser::{Expr, Syntax, parse};
use crate::model::Constant;

/// The variables whose fields have no known type.
const UNTYPED: [&str; 3] = ["object", "oldObject", "params"];
const OTHERS: [&str; 4] = ["authorizer", "namespaceObject", "request", "variables"];

/// Each list of a policy's spec, the field of its items that holds an expression, and whether that must be a boolean.
const IN_POLICIES: [(&str, &str, bool); 5] = [
    ("matchConditions", "expression", true),
    ("variables", "expression", false),
    ("validations", "expression", true),
    ("validations", "messageExpression", false),
    ("auditAnnotations", "valueExpression", false),
];

/// What an expression may name, and must give.
struct Demands<'a> {
    names: Vec<&'a str>,
    /// The members of `variables`.
    variables: Vec<&'a str>,
    is_test: bool,
}

/// Each expression of a built-in object that does not compile, with the reason.
pub fn mistakes(object: Node<'_>) -> Vec<(Node<'_>, String)> {
    let items = |parent, path| follow(parent, path).into_iter().flat_map(Node::children);
    let mut names = [&UNTYPED[..], &OTHERS].concat();
    if follow(object, "spec.paramKind").is_none() {
        names.retain(|&name| name != "params");
    }
    let mut demands = Demands { names, variables: Vec::new(), is_test: true };
    let mut found = Vec::new();
    for condition in items(object, "webhooks").flat_map(|webhook| items(webhook, "matchConditions")) {
        found.extend(demands.check(condition.get("expression")));
    }
    for (list, field, is_test) in IN_POLICIES {
        demands.is_test = is_test;
        for item in object.get("spec").into_iter().flat_map(|spec| items(spec, list)) {
            found.extend(demands.check(item.get(field)));
            demands.variables.extend(item.get_str("name").filter(|_| list == "variables"));
        }
    }
    let for_devices = Demands { names: vec!["device"], variables: Vec::new(), is_test: false };
    let is_selector = |node: &Node<'_>| node.parent().is_some_and(|list| list.is_named("selectors"));
    let is_opaque = |node: &Node<'_>| node.ancestors().any(|above| above.is_named("opaque"));
    for selector in object.descendants().filter(|node| is_selector(node) && !is_opaque(node)) {
        found.extend(for_devices.check(follow(selector, "cel.expression")));
    }
    found
}

impl Demands<'_> {
    fn check<'n>(&self, written: Option<Node<'n>>) -> Option<(Node<'n>, String)> {
        let source = written?.as_str().filter(|source| !source.trim().is_empty())?;
        let reason = match parse(source) {
            Err(mistake) => mistake.message,
            Ok(expr) if self.is_test && is_untyped_field(&expr) => {
                "its type is not known to be bool; add `== true`".to_owned()
            }
            Ok(Expr { syntax: Syntax::Literal(value), .. }) if self.is_test && !matches!(value, Constant::Bool(_)) => {
                "it must give a bool".to_owned()
            }
            Ok(expr) => format!("`{}` is not declared", self.undeclared(&expr, &mut Vec::new())?),
        };
        Some((written?, format!("this expression does not compile: {reason}")))
    }

    /// The first name that stands for nothing. `bound` has those of the macros around `expr`.
    fn undeclared<'e>(&self, expr: &Expr<'e>, bound: &mut Vec<&'e str>) -> Option<String> {
        let parts: Vec<&Expr<'e>> = match &expr.syntax {
            Syntax::Literal(_) => Vec::new(),
            Syntax::Name(name) => {
                let is_type = TYPE_NAMES.iter().any(|known| known.split('.').next() == Some(name));
                return (!is_type && !self.names.contains(name) && !bound.contains(name)).then(|| (*name).to_owned());
            }
            Syntax::Select { operand, field, .. }
                if matches!(operand.syntax, Syntax::Name("variables")) && !bound.contains(&"variables") =>
            {
                return (!self.variables.contains(field)).then(|| format!("variables.{field}"));
            }
            Syntax::Select { operand, .. } | Syntax::Not(operand) => vec![operand],
            Syntax::Index { operand: left, key: right, .. } | Syntax::Binary(_, left, right) => vec![left, right],
            Syntax::Conditional { condition, then, otherwise } => vec![condition, then, otherwise],
            Syntax::List(items) => items.iter().map(|item| &item.value).collect(),
            Syntax::Map(entries) => entries.iter().flat_map(|(key, entry)| [key, &entry.value]).collect(),
            Syntax::Call { target: None, args, .. } => args.iter().collect(),
            Syntax::Call { target: Some(target), args, .. } => return self.undeclared_in_method(target, args, bound),
        };
        parts.into_iter().find_map(|part| self.undeclared(part, bound))
    }

    /// A name before the dot may be a library's, and one among the first arguments may be a macro's variable.
    fn undeclared_in_method<'e>(
        &self,
        target: &Expr<'e>,
        args: &[Expr<'e>],
        bound: &mut Vec<&'e str>,
    ) -> Option<String> {
        if !matches!(target.syntax, Syntax::Name(_))
            && let Some(name) = self.undeclared(target, bound)
        {
            return Some(name);
        }
        let outer = bound.len();
        for arg in args.split_last().map_or(&[][..], |(_, first)| first) {
            if let Syntax::Name(variable) = arg.syntax {
                bound.push(variable);
            }
        }
        let found = args.iter().find_map(|arg| self.undeclared(arg, bound));
        bound.truncate(outer);
        found
    }
}

fn is_untyped_field(expr: &Expr<'_>) -> bool {
    match &expr.syntax {
        Syntax::Name(name) => UNTYPED.contains(name),
        Syntax::Select { operand, .. } | Syntax::Index { operand, .. } => is_untyped_field(operand),
        _ => false,
    }
}
