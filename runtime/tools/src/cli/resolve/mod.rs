//! `resolve`: the references among a set of manifests, as a list, a graph or an order of applying.

mod graph;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::pin::pin;
use std::process::ExitCode;
use std::task::{Context, Poll, Waker};

use clap::{Arg, ArgMatches, Command, value_parser};
use crdc_core::Validator;
use crdc_core::references::{Manifests, Resolved, State, Target, Unresolved};
use crdc_core::tooling::path::follow;
use crdc_core::tooling::{DEFAULT_NAMESPACE, Document, Node};

use super::input::{Place, read_objects};
use super::{TROUBLE, WRONG_INPUT, say, unless_pipe_closed};
use crate::escape::{Json, Printable};
use graph::Graph;

const AFTER_HELP: &str = "\
Examples:
  validator resolve manifests/
  kubectl get topics,tenants -A -o yaml | validator resolve - manifests/
  validator resolve manifests/ --output dot | dot -Tsvg > references.svg

Exit status 1 means that a file is malformed; for text and json, that a reference is not-found or in a cycle;
and for order, that there is none.";

pub(super) fn command() -> Command {
    let paths = Arg::new("path").value_name("PATH").value_parser(value_parser!(PathBuf)).num_args(1..).required(true);
    let output = Arg::new("output").long("output").short('o').value_name("FORMAT").default_value("text");
    Command::new("resolve").about("Resolve the references among manifests").after_help(AFTER_HELP).args([
        paths.help("Files or folders; - is standard input"),
        output
            .value_parser(["text", "json", "dot", "mermaid", "order"])
            .help("order lists each object after those that it refers to"),
    ])
}

struct Object {
    place: Place,
    identity: Target,
    references: Vec<Link>,
}

/// One reference, resolved or not.
struct Link {
    field: String,
    target: Option<Target>,
    failure: Option<State>,
    /// The value, or why there is none.
    detail: String,
}

impl Link {
    fn state(&self) -> &'static str {
        self.failure.map_or("resolved", State::as_str)
    }
}

impl From<Result<Resolved, Unresolved>> for Link {
    fn from(outcome: Result<Resolved, Unresolved>) -> Self {
        match outcome {
            Ok(Resolved { field, target, value, .. }) => Self { field, target, failure: None, detail: value },
            Err(Unresolved { field, target, state, cause, .. }) => {
                Self { field, target, failure: Some(state), detail: cause }
            }
        }
    }
}

pub(super) fn run(validator: &'static Validator, matches: &ArgMatches) -> io::Result<ExitCode> {
    let paths: Vec<PathBuf> = matches.get_many("path").into_iter().flatten().cloned().collect();
    let (objects, mut status) = read(validator, &paths);
    let broken = |link: &Link| matches!(link.failure, Some(State::NotFound | State::Cycle));
    let mut is_wrong = objects.iter().flat_map(|object| &object.references).any(broken);
    let out = &mut BufWriter::new(io::stdout().lock());
    let written = match matches.get_one::<String>("output").map_or("text", String::as_str) {
        "text" => text(&objects, out),
        "json" => json(&objects, out),
        drawing => {
            let graph = Graph::new(&objects);
            is_wrong = false;
            match drawing {
                "dot" => graph.dot(out),
                "mermaid" => graph.mermaid(out),
                _ => graph.order().map_or_else(
                    |cycle| {
                        say(format_args!(
                            "error: there is no safe order, since these refer to each other: {}",
                            Printable(&cycle)
                        ));
                        is_wrong = true;
                        Ok(())
                    },
                    |order| {
                        order.iter().try_for_each(|object| {
                            writeln!(out, "{}\t{}", Printable(&object.identity.to_string()), object.place)
                        })
                    },
                ),
            }
        }
    };
    status = status.max(if is_wrong { WRONG_INPUT } else { 0 });
    unless_pipe_closed(written.and_then(|()| out.flush())).map(|()| ExitCode::from(status))
}

/// The objects, and the exit status that reading them calls for.
fn read(validator: &Validator, paths: &[PathBuf]) -> (Vec<Object>, u8) {
    let (mut doc, mut manifests, mut found, mut status) = (Document::new(), Manifests::new(), Vec::new(), 0);
    for object in read_objects(paths) {
        match object {
            Ok((place, json)) => {
                doc.clear();
                let Ok(root) = doc.parse_json_str(&json) else { continue };
                // An object that has only `generateName` can refer to others, though none can refer to it.
                let _ = manifests.insert_node(doc.node(root));
                found.push((place, identity(validator, doc.node(root)), json));
            }
            Err(unreadable) => {
                say(format_args!("error: {unreadable}"));
                status = status.max(if unreadable.is_io { TROUBLE } else { WRONG_INPUT });
            }
        }
    }
    if found.is_empty() && status == 0 {
        say("error: these paths hold no Kubernetes object");
        status = WRONG_INPUT;
    }
    let resolve = |(place, identity, json): (Place, Target, String)| Object {
        place,
        identity,
        references: references_of(validator, &json, &manifests).into_iter().map(Link::from).collect(),
    };
    (found.into_iter().map(resolve).collect(), status)
}

/// [`Validator::resolve`] without an executor, since no look-up in `manifests` ever waits.
pub(super) fn references_of(
    validator: &Validator,
    object: &str,
    manifests: &Manifests,
) -> Vec<Result<Resolved, Unresolved>> {
    let resolving = pin!(validator.resolve(object.as_bytes(), manifests));
    match resolving.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(Ok(outcomes)) => outcomes,
        Poll::Ready(Err(_)) | Poll::Pending => Vec::new(),
    }
}

fn identity(validator: &Validator, object: Node<'_>) -> Target {
    let text = |path| follow(object, path).and_then(Node::as_str);
    let group = text("apiVersion").and_then(|both| both.split_once('/')).map_or("", |(group, _)| group);
    let (kind, name) = (text("kind").unwrap_or_default(), text("metadata.name").or(text("metadata.generateName")));
    Target::new(
        validator,
        group,
        kind,
        text("metadata.namespace").unwrap_or(DEFAULT_NAMESPACE),
        name.unwrap_or_default(),
    )
}

fn text(objects: &[Object], out: &mut impl Write) -> io::Result<()> {
    let (mut all, mut resolved) = (0, 0);
    for object in objects.iter().filter(|object| !object.references.is_empty()) {
        writeln!(out, "{}: {}", object.place, Printable(&object.identity.to_string()))?;
        for link in &object.references {
            writeln!(out, "  {}: {}: {}", Printable(&link.field), link.state(), Printable(&link.detail))?;
            all += 1;
            resolved += usize::from(link.failure.is_none());
        }
    }
    writeln!(out, "{resolved} of {all} references resolved")
}

fn json(objects: &[Object], out: &mut impl Write) -> io::Result<()> {
    let describe = |Target { group, kind, namespace, name, .. }: &Target| {
        let namespace = namespace.as_deref().map_or("null".to_owned(), |namespace| Json(namespace).to_string());
        format!(r#"{{"group":{},"kind":{},"namespace":{namespace},"name":{}}}"#, Json(group), Json(kind), Json(name))
    };
    write!(out, "{{\"references\":[")?;
    let all = objects.iter().flat_map(|object| object.references.iter().map(move |outcome| (object, outcome)));
    for (position, (Object { place, identity, .. }, outcome)) in all.enumerate() {
        let Link { field, target, detail, failure } = outcome;
        let state = outcome.state();
        let key = if failure.is_none() { "value" } else { "message" };
        write!(
            out,
            "{}\n{{\"file\":{},\"line\":{},",
            if position == 0 { "" } else { "," },
            Json(&place.file),
            place.line
        )?;
        write!(out, r#""object":{},"field":{},"#, describe(identity), Json(field))?;
        write!(
            out,
            r#""target":{},"state":"{state}","{key}":{}}}"#,
            target.as_ref().map_or("null".to_owned(), describe),
            Json(detail)
        )?;
    }
    writeln!(out, "\n]}}")
}
