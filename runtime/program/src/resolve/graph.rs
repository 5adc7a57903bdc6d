//! The objects and their references as a graph.

use std::collections::HashMap;
use std::io::{self, Write};

use crdc_core::references::Target;
use crdc_document::escape::printable;

use super::link::Link;
use super::objects::Object;

struct Edge {
    to: usize,
    label: String,
    resolved: bool,
    is_weak: bool,
}

pub(super) struct Graph<'a> {
    objects: &'a [Object],
    /// The objects, and after them the targets that are not among them.
    labels: Vec<String>,
    /// From each object.
    edges: Vec<Vec<Edge>>,
}

impl<'a> Graph<'a> {
    pub fn new(objects: &'a [Object]) -> Self {
        let mut absent = HashMap::new();
        let mut labels: Vec<_> = objects.iter().map(|object| label(&object.identity)).collect();
        let mut edge = |link: &Link| {
            let target = link.target.as_ref()?;
            let to = link.to.unwrap_or_else(|| {
                *absent.entry((target.group.clone(), label(target))).or_insert_with(|| {
                    labels.push(label(target));
                    labels.len() - 1
                })
            });
            let resolved = link.failure.is_none();
            let label = if resolved { link.field.clone() } else { format!("{} ({})", link.field, link.state()) };
            Some(Edge { to, label, resolved, is_weak: link.is_weak })
        };
        let edges = objects.iter().map(|object| object.references.iter().filter_map(&mut edge).collect()).collect();
        Self { objects, labels, edges }
    }

    fn all_edges(&self) -> impl Iterator<Item = (usize, &Edge)> {
        self.edges.iter().enumerate().flat_map(|(from, edges)| edges.iter().map(move |edge| (from, edge)))
    }

    pub fn dot(&self, out: &mut impl Write) -> io::Result<()> {
        let quoted = |text: &str| printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let style = |solid: bool| if solid { "" } else { ", style=dashed" };
        writeln!(out, "digraph references {{\n  rankdir=LR\n  node [shape=box]")?;
        for (node, label) in self.labels.iter().enumerate() {
            writeln!(out, "  n{node} [label=\"{}\"{}]", quoted(label), style(node < self.objects.len()))?;
        }
        for (from, Edge { to, label, resolved, .. }) in self.all_edges() {
            writeln!(out, "  n{from} -> n{to} [label=\"{}\"{}]", quoted(label), style(*resolved))?;
        }
        writeln!(out, "}}")
    }

    pub fn mermaid(&self, out: &mut impl Write) -> io::Result<()> {
        let entity = |letter: char| {
            if letter.is_alphanumeric() || " ./-()[]".contains(letter) {
                letter.to_string()
            } else {
                format!("#{};", letter as u32)
            }
        };
        let quoted = |text: &str| printable(text).chars().map(entity).collect::<String>();
        writeln!(out, "flowchart LR")?;
        for (node, label) in self.labels.iter().enumerate() {
            writeln!(out, "  n{node}[\"{}\"]", quoted(label))?;
        }
        self.all_edges().try_for_each(|(from, Edge { to, label, resolved, .. })| {
            writeln!(out, "  n{from} {}|\"{}\"| n{to}", if *resolved { "-->" } else { "-.->" }, quoted(label))
        })
    }

    /// Namespaces and CRDs, then each object after its targets, and otherwise as given; or a cycle.
    /// Weak references count only if an order exists with them.
    pub fn order(&self) -> Result<Vec<&'a Object>, String> {
        self.order_by(|_| true).or_else(|_| self.order_by(|edge| !edge.is_weak))
    }

    fn order_by(&self, counts: fn(&&Edge) -> bool) -> Result<Vec<&'a Object>, String> {
        let count = self.objects.len();
        let is_groundwork =
            |at: &usize| matches!(self.objects[*at].identity.kind.as_str(), "Namespace" | "CustomResourceDefinition");
        let mut order = Vec::new();
        let mut seen = vec![false; count];
        let mut placed = vec![false; count];
        for start in (0..count).filter(is_groundwork).chain(0..count) {
            let mut trail = Vec::new();
            if !std::mem::replace(&mut seen[start], true) {
                trail.push((start, self.edges[start].iter().filter(counts)));
            }
            while let Some((from, edges)) = trail.last_mut() {
                match edges.map(|edge| edge.to).find(|to| *to < count && to != from && !placed[*to]) {
                    Some(to) if std::mem::replace(&mut seen[to], true) => {
                        let cycle = trail.iter().map(|(at, _)| *at).skip_while(|at| *at != to).chain([to]);
                        return Err(cycle.map(|at| self.labels[at].as_str()).collect::<Vec<_>>().join(" -> "));
                    }
                    Some(to) => trail.push((to, self.edges[to].iter().filter(counts))),
                    None => {
                        placed[*from] = true;
                        order.push(&self.objects[*from]);
                        trail.pop();
                    }
                }
            }
        }
        Ok(order)
    }
}

fn label(Target { kind, namespace, name, .. }: &Target) -> String {
    namespace.as_ref().map_or_else(|| format!("{kind} {name}"), |namespace| format!("{kind} {namespace}/{name}"))
}

#[cfg(test)]
mod tests {
    use crdc_core::Validator;

    use super::*;
    use crate::input::Position;

    /// `a>bc` is an object a that refers to b and c.
    fn order(objects: &str) -> Result<String, String> {
        let target = |name: char| Target::new(&Validator::new(&[]), "", "K", "n", &name.to_string());
        let reference = |name| Link {
            field: String::new(),
            target: Some(target(name)),
            to: objects.split(' ').position(|object| object.starts_with(name)),
            awaits_readiness: false,
            failure: None,
            is_broken: false,
            is_weak: false,
            detail: String::new(),
        };
        let object = |text: &str| Object {
            place: Position { file: "".into(), line: 0, column: 0 },
            identity: target(text.chars().next().unwrap()),
            references: text.chars().skip(2).map(reference).collect(),
        };
        let objects: Vec<_> = objects.split(' ').map(object).collect();
        Ok(Graph::new(&objects).order()?.iter().map(|object| object.identity.name.as_str()).collect())
    }

    #[test]
    fn targets_come_first_and_a_cycle_is_named() {
        assert_eq!(order("a>bc b>cz c d>d").unwrap(), "cbad");
        assert_eq!(order("a>b b>c c>b").unwrap_err(), "K n/b -> K n/c -> K n/b");
    }
}
