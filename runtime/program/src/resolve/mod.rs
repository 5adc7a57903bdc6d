//! `resolve`: the references among a set of manifests, as a list, a graph or an order of applying.

mod graph;
mod list;
mod objects;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use crdc_core::Validator;
use crdc_document::escape::Printable;
use graph::Graph;
use objects::Object;
pub(crate) use objects::{Link, links_of};

use crate::console::{WRONG_INPUT, print_with, say};

pub const ABOUT: &str = "Resolve the references among manifests";
pub const NOTES: &str = "\
Exit status 1 means that a file is malformed; for text and json, that a reference is not-found, lacks its key
or is in a cycle; and for order, that there is none.";

#[derive(Args)]
#[group(skip)]
pub struct Flags {
    /// Files or folders; - is standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The format; order lists each object after those that it refers to
    #[arg(long, short, value_name = "FORMAT", default_value = "text")]
    output: Listing,
}

#[derive(Clone, Copy, ValueEnum)]
enum Listing {
    Text,
    Json,
    Dot,
    Mermaid,
    Order,
}

pub fn run(validator: &'static Validator, flags: &Flags) -> io::Result<ExitCode> {
    if flags.paths.is_empty() {
        return Err(io::Error::other("name a PATH of manifests, or `-` for standard input"));
    }
    let (objects, mut status) = objects::read(validator, &flags.paths);
    let has_broken_link = objects.iter().flat_map(|object| &object.references).any(|link| link.is_broken);
    if has_broken_link && matches!(flags.output, Listing::Text | Listing::Json) {
        status = status.max(WRONG_INPUT);
    }
    match flags.output {
        Listing::Text => print_with(|out| list::text(&objects, out))?,
        Listing::Json => print_with(|out| list::json(&objects, out))?,
        Listing::Dot => print_with(|out| Graph::new(&objects).dot(out))?,
        Listing::Mermaid => print_with(|out| Graph::new(&objects).mermaid(out))?,
        Listing::Order => match Graph::new(&objects).order() {
            Ok(order) => print_with(|out| write_order(&order, out))?,
            Err(cycle) => {
                let cycle = Printable(&cycle);
                say(format_args!("error: there is no safe order, since these refer to each other: {cycle}"));
                status = status.max(WRONG_INPUT);
            }
        },
    }
    Ok(ExitCode::from(status))
}

fn write_order(order: &[&Object], out: &mut impl Write) -> io::Result<()> {
    for object in order {
        writeln!(out, "{}\t{}", Printable(&object.identity.to_string()), object.place)?;
    }
    Ok(())
}
