//! `resolve`: the references among a set of manifests, as a list, a graph or an order of applying.

mod cycles;
mod graph;
mod link;
mod list;
mod objects;
mod views;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use crdc_core::Validator;
use crdc_core::go::regex::Regex;
use crdc_document::escape::Printable;
use crdc_manifests::classify::Classifier;
use crdc_manifests::policy::Policy;
use graph::Graph;
pub(crate) use link::{Link, links_of};
use objects::Object;

use crate::console::{WRONG_INPUT, print_with, say};
use crate::render::{Rendered, Renderer, Rendering, namespace, pattern};

pub const ABOUT: &str = "Resolve the references among manifests";
pub const NOTES: &str = "\
Exit status 1 means that an object cannot be read; for text and json, that a reference is not-found or
not-permitted, lacks its key or is in a cycle; and for order, that there is none.";

#[derive(Args)]
#[group(skip)]
pub struct Flags {
    /// Files or folders; - is standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The format; order lists each object after those that it refers to
    #[arg(long, short, value_name = "FORMAT", default_value = "text")]
    output: Listing,
    /// The namespace of the objects that name none [default: default]
    #[arg(long, value_name = "NAME", value_parser = namespace)]
    namespace: Option<String>,
    /// Skip the files whose path matches this pattern of Go's
    #[arg(long, value_name = "REGEX", value_parser = pattern)]
    ignore_filename_pattern: Vec<Arc<Regex>>,
    /// Do not fail on a value that holds `${VAR}`
    #[arg(long)]
    skip_placeholders: bool,
    #[command(flatten)]
    pub rendering: Rendering,
}

#[derive(Clone, Copy, ValueEnum)]
enum Listing {
    Text,
    Json,
    Dot,
    Mermaid,
    Order,
}

/// What `resolve` is asked to read.
pub struct Inputs {
    renderer: Renderer,
    output: Listing,
    pub rendered: Rendered,
}

impl Inputs {
    /// Finds the files, and builds what is to be built.
    pub fn gather(flags: Flags) -> io::Result<Self> {
        let Flags { paths, output, namespace, ignore_filename_pattern, skip_placeholders, rendering } = flags;
        if paths.is_empty() {
            return Err(io::Error::other("name a PATH of manifests, or `-` for standard input"));
        }
        let policy = Policy { skip_placeholders, namespace, ..Policy::default() };
        let renderer = Renderer::new(rendering, policy, ignore_filename_pattern, None)?;
        let rendered = renderer.render(&paths, None, |path| renderer.ignores(path))?;
        Ok(Self { renderer, output, rendered })
    }
}

/// `incomplete_groups` lack a kind, since its CRD is left out.
pub fn run(validator: &'static Validator, inputs: &Inputs, incomplete_groups: &[String]) -> io::Result<ExitCode> {
    let classifier = Classifier::new(validator).doubting(incomplete_groups);
    inputs.rendered.say_notes();
    let (objects, mut status) = objects::read(&classifier, &inputs.renderer, &inputs.rendered);
    let has_broken_link = objects.iter().flat_map(|object| &object.references).any(|link| link.is_broken);
    if has_broken_link && matches!(inputs.output, Listing::Text | Listing::Json) {
        status = status.max(WRONG_INPUT);
    }
    match inputs.output {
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
