//! `resolve`: the references among a set of manifests, as a list, a graph or an order of applying.

mod graph;
mod list;
mod objects;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use crdc_core::Validator;

pub(super) use objects::{Link, links_of};

use super::console::{WRONG_INPUT, say, unless_pipe_closed};
use crate::escape::Printable;
use graph::Graph;
use objects::Object;

const AFTER_HELP: &str = "\
Examples:
  validator resolve manifests/
  kubectl get topics,tenants -A -o yaml | validator resolve - manifests/
  validator resolve manifests/ --output dot | dot -Tsvg > references.svg

Exit status 1 means that a file is malformed; for text and json, that a reference is not-found, lacks its key
or is in a cycle; and for order, that there is none.";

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

pub(super) fn run(validator: &'static Validator, matches: &ArgMatches) -> io::Result<ExitCode> {
    let paths: Vec<PathBuf> = matches.get_many("path").into_iter().flatten().cloned().collect();
    let (objects, mut status) = objects::read(validator, &paths);
    let has_broken_link = objects.iter().flat_map(|object| &object.references).any(|link| link.is_broken);
    let out = &mut BufWriter::new(io::stdout().lock());
    let (written, is_wrong) = match matches.get_one::<String>("output").map_or("text", String::as_str) {
        "text" => (list::text(&objects, out), has_broken_link),
        "json" => (list::json(&objects, out), has_broken_link),
        "dot" => (Graph::new(&objects).dot(out), false),
        "mermaid" => (Graph::new(&objects).mermaid(out), false),
        _ => match Graph::new(&objects).order() {
            Ok(order) => (write_order(&order, out), false),
            Err(cycle) => {
                let cycle = Printable(&cycle);
                say(format_args!("error: there is no safe order, since these refer to each other: {cycle}"));
                (Ok(()), true)
            }
        },
    };
    if is_wrong {
        status = status.max(WRONG_INPUT);
    }
    unless_pipe_closed(written.and_then(|()| out.flush()))?;
    Ok(ExitCode::from(status))
}

fn write_order(order: &[&Object], out: &mut impl Write) -> io::Result<()> {
    for object in order {
        writeln!(out, "{}\t{}", Printable(&object.identity.to_string()), object.place)?;
    }
    Ok(())
}
