//! Moving the problems of a build to the lines that brought them.

use std::mem;
use std::path::{Path, PathBuf};

use crdc_core::Reason;
use crdc_document::files::SourceFile;
use crdc_document::secret::is_secret_object;
use crdc_document::yaml::Part;
use crdc_document::{Document, Node, Tag, path, yaml};
use crdc_report::formats::Entry;
use crdc_report::{Code, Diagnostic, Outcome};

use super::lineage::{Lineage, Lineages, Piece};
use crate::input::Input;

/// The fields of a kustomization that put values into objects.
const SETTINGS: [&str; 9] = [
    "namespace",
    "targetNamespace",
    "labels",
    "commonLabels",
    "commonAnnotations",
    "replicas",
    "images",
    "namePrefix",
    "nameSuffix",
];

/// `entries` are about `built`, the text of `input`, whose documents are `parts`.
pub(crate) fn point_at_sources(entries: &mut [Entry], input: &Input, built: &SourceFile, parts: &[Part]) {
    if entries.is_empty() {
        return;
    }
    let route = input.delivery.as_ref().and_then(|delivery| delivery.route.as_ref());
    let lineages = route.map_or_else(|| Lineages::of(&input.path), |route| Lineages::of_recipe(&route.recipe));
    let build = format!("in the build of {}", input.path.display());
    let mut doc = Document::new();
    for entry in entries {
        let line = entry.outcome.identity.line;
        let part = parts[..parts.partition_point(|part| built.locate(part.range.start).line <= line)].last();
        let object = part.and_then(|part| Some((part, yaml::parse(&mut doc, &built.text, part).ok()?.root?)));
        let traced = object.and_then(|(part, root)| Some((part, doc.node(root), lineages.find(doc.node(root))?)));
        let mut identity = mem::take(&mut entry.outcome.identity);
        identity.line = 0;
        if let Some((_, _, Lineage { base, .. })) = traced {
            identity.line = base.written.file.locate(base.written.offset_of(base.node(), true)).line;
            entry.written_in = Some(base.written.file.path.clone());
        }
        let template = part.and_then(|part| template_of(&built.text[part.range.clone()], &input.path));
        let mut problems = Vec::new();
        for problem in mem::take(&mut entry.outcome.problems) {
            // A Flux Kustomization is named with all of its problems, built or not.
            let mut problem = if route.is_some() { problem } else { problem.with_context(&build) };
            if let Some(template) = &template {
                problem.file.clone_from(template);
            }
            problems.push(match traced {
                Some((part, object, lineage)) => moved(problem, object, part, lineage),
                None => problem.at_whole_file(),
            });
        }
        entry.outcome = Outcome::new(entry.outcome.status, identity, problems);
    }
}

/// Helm starts each document with a comment that has the chart's name and the template's path in it.
fn template_of(document: &str, chart_file: &Path) -> Option<PathBuf> {
    let source = document.lines().take(2).find_map(|line| line.strip_prefix("# Source: "))?;
    Some(chart_file.with_file_name("").join(source.split_once('/')?.1)).filter(|template| template.is_file())
}

fn moved(problem: Diagnostic, object: Node<'_>, part: &Part, lineage: &Lineage) -> Diagnostic {
    let offset = problem.offset().saturating_sub(part.range.start);
    let is_unknown = problem.code == Code::UnknownField;
    let is_scalar = |node: Node<'_>| !matches!(node.tag(), Tag::List | Tag::Object);
    // An object starts where its first member's name does.
    let mut there =
        object.descendants().filter(|&node| node.key_offset() == offset || is_scalar(node) && node.offset() == offset);
    let node = if is_unknown { there.last() } else { there.next() }.unwrap_or(object);
    let mut chain: Vec<_> = node.ancestors().filter(|step| step.parent().is_some()).collect();
    chain.reverse();

    let fault = Fault { chain: &chain, problem: &problem };
    let culprit = if is_scalar(node) || is_unknown {
        fault
            .last_to_write(lineage, |written| is_unknown || written.to_json() == node.to_json())
            .or_else(|| fault.setting(lineage))
    } else if problem.code == Code::Cause(Reason::Required) {
        fault.remover(lineage).or_else(|| fault.first_to_write(lineage))
    } else if chain.is_empty() {
        None
    } else {
        fault.setting(lineage).or_else(|| fault.last_to_write(lineage, |_| true))
    };
    let culprit = culprit.unwrap_or_else(|| fault.nearest_in(&lineage.base));
    let offset = culprit.written.offset_of(culprit.node(), is_unknown);
    let problem = problem.at(&culprit.written.file, offset);
    // A patch for a Secret need not say what it is for.
    if is_secret_object(object) { problem.withholding_excerpt() } else { problem }
}

struct Fault<'a> {
    /// In the built object, from below its root to the node at fault.
    chain: &'a [Node<'a>],
    problem: &'a Diagnostic,
}

impl Fault<'_> {
    fn last_to_write(&self, lineage: &Lineage, accepts: impl Fn(Node<'_>) -> bool) -> Option<Piece> {
        lineage.patches.iter().rev().chain([&lineage.base]).find_map(|piece| self.written_by(piece, &accepts))
    }

    fn first_to_write(&self, lineage: &Lineage) -> Option<Piece> {
        [&lineage.base].into_iter().chain(&lineage.patches).find_map(|piece| self.written_by(piece, &|_| true))
    }

    /// What an object or a list of operations has at the fault's place.
    fn written_by(&self, piece: &Piece, accepts: &impl Fn(Node<'_>) -> bool) -> Option<Piece> {
        if piece.node().tag() != Tag::List {
            return Some(piece.at(counterpart(piece.node(), self.chain, accepts)?));
        }
        let operations: Vec<_> = piece.node().children().collect();
        let found = operations.into_iter().rev().find_map(|operation| {
            let depth = self.depth_of(operation)?;
            match self.chain.get(depth..) {
                Some(rest) => counterpart(operation.get("value")?, rest, accepts),
                None => operation.get("path").filter(|&path| accepts(path)),
            }
        });
        Some(piece.at(found?))
    }

    /// The number of steps in an operation's path, if it leads towards the fault or into it.
    fn depth_of(&self, operation: Node<'_>) -> Option<usize> {
        let steps: Vec<_> = operation.get_str("path")?.split('/').skip(1).collect();
        let leads_to = |(step, node): (&&str, &Node<'_>)| {
            // Later operations can move a list's items.
            is_item(*node) || step.replace("~1", "/").replace("~0", "~") == node.key()
        };
        if steps.iter().zip(self.chain).all(leads_to) { Some(steps.len()) } else { None }
    }

    /// The patch that takes out a missing field, with a null or an operation.
    fn remover(&self, lineage: &Lineage) -> Option<Piece> {
        let name = path::steps(&self.problem.field).last()?;
        lineage.patches.iter().rev().find_map(|patch| {
            let removes = |operation: &Node<'_>| {
                operation.get_str("op") == Some("remove")
                    && self.depth_of(*operation) == Some(self.chain.len() + 1)
                    && operation.get_str("path").and_then(|path| path.rsplit('/').next()) == Some(name)
            };
            let found = match patch.node().tag() {
                Tag::List => patch.node().children().find(removes),
                _ => {
                    counterpart(patch.node(), self.chain, &|held| held.get(name).is_some_and(Node::is_null))?.get(name)
                }
            };
            Some(patch.at(found?))
        })
    }

    /// The entry of a kustomization that has the value at fault, or a name that the message quotes.
    fn setting(&self, lineage: &Lineage) -> Option<Piece> {
        let built = *self.chain.last()?;
        let text = built.as_str().unwrap_or_default();
        let is_in_name = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || ".-".contains(letter);
        let explains = |setting: &Node<'_>| {
            let own = setting.as_str().unwrap_or_default();
            let key = if is_item(*setting) { "" } else { setting.key() };
            match key {
                "name" | "pairs" | "" => false,
                "newName" | "newTag" | "digest" => !own.is_empty() && text.contains(own),
                "namePrefix" | "nameSuffix" => text.contains(own) && !own.chars().all(is_in_name),
                _ => {
                    let quotes = |word: &str| !word.is_empty() && self.problem.message.contains(&format!("{word:?}"));
                    quotes(key) || quotes(own) || setting.to_json() == built.to_json()
                }
            }
        };
        lineage.kustomizations.iter().rev().find_map(|kustomization| {
            let settings = SETTINGS.iter().filter_map(|field| kustomization.node().get(field));
            Some(kustomization.at(settings.flat_map(Node::descendants).find(explains)?))
        })
    }

    /// As far towards the fault as `base` goes.
    fn nearest_in(&self, base: &Piece) -> Piece {
        let mut depths = (0..=self.chain.len()).rev();
        let found = depths.find_map(|depth| counterpart(base.node(), &self.chain[..depth], &|_| true));
        base.at(found.unwrap_or(base.node()))
    }
}

fn is_item(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| parent.tag() == Tag::List)
}

/// What `written` has along `chain`. Merging moves the items of a list, so they are told apart by name, and an item
/// at the same position is only tried first.
fn counterpart<'a>(written: Node<'a>, chain: &[Node<'_>], accepts: &impl Fn(Node<'_>) -> bool) -> Option<Node<'a>> {
    let mut waiting = vec![(written, 0)];
    while let Some((node, depth)) = waiting.pop() {
        let Some(&step) = chain.get(depth) else {
            if accepts(node) {
                return Some(node);
            }
            continue;
        };
        if !is_item(step) {
            waiting.extend(node.get(step.key()).map(|member| (member, depth + 1)));
        } else if node.tag() == Tag::List {
            let mut items: Vec<_> =
                node.children().filter(|item| item.get_str("name") == step.get_str("name")).collect();
            items.sort_by_key(|item| item.index() == step.index());
            waiting.extend(items.into_iter().map(|item| (item, depth + 1)));
        }
    }
    None
}
