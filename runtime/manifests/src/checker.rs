//! Documents in, outcomes out.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::ControlFlow;

use crdc_core::tooling::{Kind, MOST_LISTED, Session};
use crdc_core::write::outgrows_annotations;
use crdc_document::escape::shortened;
use crdc_document::files::SourceFile;
use crdc_document::yaml::Part;
use crdc_document::{Document, Id, Node, yaml};
use crdc_report::{Code, Diagnostic, Identity, Severity, Status};

use super::classify::{Class, Classifier, NO_CRD, NOT_A_MANIFEST, UNRECORDED, is_local, metadata, type_of};
use super::explain::{Explainer, Locator, Refusal, forgiven};
use super::kubectl::{ApplyMode, has_nulls};
use super::lists::expand;
use super::policy::Policy;
use super::secrets::Secrets;
use super::size::Excess;
use super::unjudged;

const PASSES_AS_UPDATE: &str = "this passes as an update, but a cluster that lacks the object would refuse it";
const PASSES_WITHOUT_NULLS: &str = "plain `kubectl apply` drops nulls, and passes; say so with `--apply client-side`";
const PASSES_WITH_NULLS: &str = "only plain `kubectl apply`, which drops nulls, is refused for this";

/// Longer than any valid name. A name is repeated with each of its object's problems.
const LONGEST_NAME: usize = 320;

/// Those whose objects hold schemas or CEL.
const COMPILED_GROUPS: [&str; 3] = ["admissionregistration.k8s.io", "apiextensions.k8s.io", "resource.k8s.io"];

/// The object that a manifest updates.
#[derive(Clone, Copy)]
pub enum Old {
    /// As a cluster holds it, with all that others have written into it.
    Live(Id),
    /// An earlier manifest.
    Manifest(Id),
}

/// What comes up about an object on its way to the server.
#[derive(Default)]
pub struct Remarks {
    /// Each with its node.
    pub problems: Vec<(Id, Diagnostic)>,
    pub secrets: Secrets,
}

/// Takes the outcomes of one file, and knows what the file itself does not say.
pub trait Recipient {
    /// Takes one outcome, and says whether to go on. Identifying an object costs, so it is left to be asked for.
    fn record(
        &mut self,
        status: Status,
        problems: Vec<Diagnostic>,
        identify: impl FnOnce() -> Identity,
    ) -> ControlFlow<()>;

    /// Adds to the document the old object that `object` would update, if there is one.
    fn add_old(&self, _doc: &mut Document, _kind: &Kind, _object: Id, _remarks: &mut Remarks) -> Option<Old> {
        None
    }

    /// Changes an object as it will be changed on its way to the server.
    fn rewrite(&self, _doc: &mut Document, _object: Id, _remarks: &mut Remarks) {}

    /// What the server finds in a CRD or a policy, beyond its structure. Only the compiler can say.
    fn refusals(&self, _object: Node<'_>) -> Vec<Refusal> {
        Vec::new()
    }

    /// Hears of an object that is about to be judged, and that starts at `offset`.
    fn note_judged(&mut self, _kind: &Kind, _object: Node<'_>, _offset: usize) {}

    /// Hears of an object that is skipped for want of a schema.
    fn note_unchecked(&mut self, _api_version: &str, _kind: &str) {}

    /// Whether the file was only found in a folder, and so may be some other tool's.
    fn may_be_foreign(&self) -> bool {
        false
    }
}

pub struct Checker<'a> {
    catalog: &'a Classifier<'a>,
    policy: &'a Policy,
    /// The objects of the document at hand. Kept for its memory.
    objects: Vec<Id>,
}

impl<'a> Checker<'a> {
    pub fn new(catalog: &'a Classifier<'a>, policy: &'a Policy) -> Self {
        Self { catalog, policy, objects: Vec::new() }
    }

    /// Checks some documents of a file, unless `recipient` stops it.
    pub fn check(&mut self, source: &SourceFile, parts: &[Part], recipient: &mut impl Recipient) -> ControlFlow<()> {
        Session::with(|session| {
            session.set_unlimited(self.policy.skips_findings());
            for part in parts {
                self.check_part(session, source, part, recipient)?;
            }
            ControlFlow::Continue(())
        })
    }

    fn check_part(
        &mut self,
        session: &mut Session,
        source: &SourceFile,
        part: &Part,
        recipient: &mut impl Recipient,
    ) -> ControlFlow<()> {
        let parsed = match yaml::parse(&mut session.doc, &source.text, part) {
            Ok(parsed) => parsed,
            Err(_) if recipient.may_be_foreign() && source.is_foreign() => {
                return recipient.record(Status::Skipped(NOT_A_MANIFEST), Vec::new(), Identity::default);
            }
            Err(error) => {
                let problem =
                    Diagnostic::new(Severity::Error, Code::Syntax, "", &error.message).at(source, error.offset);
                return recipient.record(Status::Error, vec![problem], Identity::default);
            }
        };
        let mut remarks = self.duplicate_keys(&session.doc, source, part);
        let mut dropped = parsed.dropped.map(|offset| dropped_content(source, offset));
        expand(&mut session.doc, parsed.root, &mut self.objects);
        for (index, &object) in self.objects.iter().enumerate() {
            let start = |id: Id| part.range.start + session.doc.node(id).offset();
            let locator = Locator { source, part: part.range.clone(), offset: start(object) };
            let next = self.objects.get(index + 1).map(|&next| start(next));
            let mut problems = Vec::new();
            while let Some((_, remark)) = remarks.pop_if(|remark| next.is_none_or(|next| remark.0 < next)) {
                problems.push(remark);
            }
            if next.is_none()
                && let Some(problem) = dropped.take()
            {
                problems.push(problem);
            }
            self.check_object(session, object, &locator, problems, recipient)?;
        }
        match dropped {
            Some(problem) => {
                recipient.record(Status::Skipped("kubectl never reads it"), vec![problem], Identity::default)
            }
            None => ControlFlow::Continue(()),
        }
    }

    /// With their offsets, the last one first.
    fn duplicate_keys(&self, doc: &Document, source: &SourceFile, part: &Part) -> Vec<(usize, Diagnostic)> {
        let remark = |node: Node<'_>| {
            let key = shortened(node.key(), LONGEST_NAME);
            let message =
                format!("duplicate key {key:?}: it is written again further on, and only the last one counts");
            let offset = part.range.start + node.key_offset();
            (offset, Diagnostic::new(self.policy.duplicate_keys, Code::DuplicateKey, "", &message).at(source, offset))
        };
        let mut remarks: Vec<_> = doc.duplicates().take(MOST_LISTED).map(remark).collect();
        remarks.sort_by_key(|remark| Reverse(remark.0));
        remarks
    }

    /// `problems` are those of the object's text.
    fn check_object(
        &self,
        session: &mut Session,
        object: Id,
        locator: &Locator<'_>,
        mut problems: Vec<Diagnostic>,
        recipient: &mut impl Recipient,
    ) -> ControlFlow<()> {
        let mut name_field = "name";
        let mut remarks = Remarks::default();
        let mut status = match self.catalog.classify(session.doc.node(object), self.policy) {
            Class::Known(kind) => {
                recipient.rewrite(&mut session.doc, object, &mut remarks);
                self.policy.fill_namespace(&mut session.doc, kind, object);
                remarks.secrets.add_merged_entries(session.doc.node(object));
                recipient.note_judged(kind, session.doc.node(object), locator.offset);
                // Asked now, since the review makes a name up.
                if metadata(session.doc.node(object), "name").is_empty() {
                    name_field = "generateName";
                }
                let old = recipient.add_old(&mut session.doc, kind, object, &mut remarks);
                for (node, problem) in remarks.problems.drain(..) {
                    problems.push(locator.at_value(session.doc.node(node), problem));
                }
                let explainer = Explainer { kind, locator, policy: self.policy, secrets: &remarks.secrets };
                problems.extend(self.judge(session, object, old, &explainer, recipient));
                let has_error = problems.iter().any(|problem| problem.severity == Severity::Error);
                if has_error { Status::Invalid } else { Status::Valid }
            }
            // A variable with no value stops the object on its way, whatever its schema is.
            Class::Skipped(NO_CRD) if !is_local(session.doc.node(object)) => {
                recipient.rewrite(&mut session.doc, object, &mut remarks);
                let status = if remarks.problems.is_empty() { Status::Skipped(NO_CRD) } else { Status::Invalid };
                for (node, problem) in remarks.problems.drain(..) {
                    problems.push(locator.at_value(session.doc.node(node), problem));
                }
                status
            }
            Class::Skipped(reason) => Status::Skipped(reason),
            Class::Suspect(reason, node, problem) => {
                problems.push(locator.at_value(session.doc.node(node), problem));
                Status::Skipped(reason)
            }
            Class::Refused(node, problem) => {
                problems.push(locator.at_value(session.doc.node(node), problem));
                Status::Error
            }
        };
        let node = session.doc.node(object);
        if matches!(status, Status::Skipped(NO_CRD | UNRECORDED)) && !is_local(node) {
            let (api_version, kind) = type_of(node);
            if self.policy.require_schemas {
                problems.push(locator.at_value(node.get("kind").unwrap_or(node), missing_schema(api_version)));
                status = Status::Error;
            } else {
                recipient.note_unchecked(api_version, kind);
            }
        }
        if matches!(status, Status::Skipped(_)) {
            problems.retain(|problem| problem.code != Code::DuplicateKey);
        }
        remarks.secrets.hide_in_problems(&mut problems);
        recipient.record(status, problems, || remarks.secrets.hide_in_identity(identify(node, name_field, locator)))
    }

    fn judge(
        &self,
        session: &mut Session,
        object: Id,
        old: Option<Old>,
        explainer: &Explainer<'_>,
        recipient: &impl Recipient,
    ) -> Vec<Diagnostic> {
        let Explainer { kind, locator, .. } = *explainer;
        // These four are about the manifest, which the review changes.
        let mut refusals = refusals(&session.doc, object, old, explainer, recipient);
        let unjudged = unjudged::note(kind, session.doc.node(object));
        let unjudged = unjudged.map(|(part, note)| locator.at_value(session.doc.node(part), note));
        let unsendable = Excess::in_sending(&session.doc, object);
        let unannotatable = self.outgrows_annotations(&mut session.doc, kind, object, old);

        let mut problems = self.review(session, object, old, explainer);
        if !refusals.is_empty() {
            let reported: HashSet<_> = problems.iter().map(|problem| (problem.offset(), problem.severity)).collect();
            refusals.retain(|refusal| !reported.contains(&(refusal.offset(), Severity::Error)));
            problems.append(&mut refusals);
        }
        let excess = unsendable.or_else(|| Excess::in_storing(&session.doc, kind, object, self.policy.etcd_limit));
        let too_large = excess.map(|excess| Diagnostic::new(Severity::Error, Code::TooLarge, "", &excess.to_string()));
        problems.extend(too_large.or(unannotatable).map(|problem| locator.at_object(problem)));
        // Only a pass could be taken for more than it is.
        if problems.iter().all(|problem| problem.severity != Severity::Error) {
            problems.extend(unjudged);
        }
        problems
    }

    /// Only a warning unless the user has said that the object is applied client-side.
    fn outgrows_annotations(
        &self,
        doc: &mut Document,
        kind: &Kind,
        object: Id,
        old: Option<Old>,
    ) -> Option<Diagnostic> {
        let applier = &self.policy.applier;
        let severity = match (applier.mode, old) {
            (ApplyMode::ClientSide, _) => Severity::Error,
            (ApplyMode::ServerSide | ApplyMode::Replace, _) => return None,
            (ApplyMode::Auto, Some(Old::Live(live)))
                if applier.mode_for(Some(doc.node(live))) != ApplyMode::ClientSide =>
            {
                return None;
            }
            (ApplyMode::Auto, _) => Severity::Warning,
        };
        if !outgrows_annotations(doc, kind, object) {
            return None;
        }
        let message = "only server-side apply can store this object: \
                       plain `kubectl apply` copies it into an annotation, and annotations hold 262,144 bytes";
        let help = "use `kubectl apply --server-side`, and say so here with `--apply server-side`".to_owned();
        Some(Diagnostic::new(severity, Code::ClientSideApply, "", message).with_help(Some(help)))
    }

    fn review(
        &self,
        session: &mut Session,
        object: Id,
        old: Option<Old>,
        explainer: &Explainer<'_>,
    ) -> Vec<Diagnostic> {
        let kind = explainer.kind;
        let kubectl = self.policy.applier.kubectl(self.catalog.validator(), kind, self.policy.user.as_deref());
        let mut as_new = Vec::new();
        let live = match old {
            None if self.policy.applier.mode == ApplyMode::Auto && has_nulls(session.doc.node(object)) => {
                let copy = session.doc.copy(object);
                let without_nulls = explainer.answer(&kubectl.send(session, copy, None));
                return with_word_of_nulls(explainer.answer(&kubectl.create(session, object)), without_nulls);
            }
            None => None,
            // The server drops what the schema no longer has as it reads the object.
            Some(Old::Live(live)) => {
                session.reread(kind, live);
                Some(live)
            }
            Some(Old::Manifest(earlier)) => {
                // No cluster need ever have accepted the earlier one.
                let copy = session.doc.copy(object);
                as_new = explainer.answer(&kubectl.send(session, copy, None));
                kubectl.stored(session, earlier)
            }
        };
        let mut problems = explainer.answer(&kubectl.send(session, object, live));
        let warnings = forgiven(as_new, &problems, PASSES_AS_UPDATE);
        problems.extend(warnings);
        problems
    }
}

/// With no word of how a new object is sent, the verdict is on the object as it is written. What `kubectl apply` would
/// make of it is only remarked on.
fn with_word_of_nulls(mut as_written: Vec<Diagnostic>, without_nulls: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let is_error = |problem: &Diagnostic| problem.severity == Severity::Error;
    if !without_nulls.iter().any(is_error) {
        for problem in as_written.iter_mut().filter(|problem| is_error(problem)) {
            problem.help.get_or_insert_with(|| PASSES_WITHOUT_NULLS.to_owned());
        }
    } else if !as_written.iter().any(is_error) {
        as_written.extend(forgiven(without_nulls, &[], PASSES_WITH_NULLS));
    }
    as_written
}

/// Why the server would not take the object, if it is one that it compiles.
fn refusals(
    doc: &Document,
    object: Id,
    old: Option<Old>,
    explainer: &Explainer<'_>,
    recipient: &impl Recipient,
) -> Vec<Diagnostic> {
    if explainer.kind.builtin.is_none() || !COMPILED_GROUPS.contains(&explainer.kind.group()) {
        return Vec::new();
    }
    let mut problems = explainer.refusals(doc.node(object), recipient.refusals(doc.node(object)));
    // The server spares an update much of what it has accepted before, such as the cost of an unchanged rule.
    if let Some(Old::Live(live)) = old {
        let held: HashSet<_> = recipient.refusals(doc.node(live)).into_iter().map(|refusal| refusal.message).collect();
        for problem in problems.iter_mut().filter(|problem| held.contains(&problem.message)) {
            problem.severity = Severity::Warning;
            problem.help = Some("the cluster's copy has this too, but a cluster without it would refuse it".to_owned());
        }
    }
    problems
}

pub fn identity_at(object: Node<'_>, source: &SourceFile, offset: usize) -> Identity {
    identify(object, "name", &Locator { source, part: 0..0, offset })
}

fn identify(object: Node<'_>, name_field: &str, locator: &Locator<'_>) -> Identity {
    let (api_version, kind) = type_of(object);
    let names = [api_version, kind, metadata(object, "namespace"), metadata(object, name_field)];
    let [api_version, kind, namespace, name] = names.map(|name| shortened(name, LONGEST_NAME));
    Identity::new(api_version, kind, namespace, name, locator.source.locate(locator.offset).line)
}

fn missing_schema(api_version: &str) -> Diagnostic {
    let message = format!("there is no schema for this kind in {api_version:?}, and --require-schemas asks for one");
    let help = "supply its CRD, or name the kind with --skip".to_owned();
    Diagnostic::new(Severity::Error, Code::MissingSchema, "kind", &message).with_help(Some(help))
}

fn dropped_content(source: &SourceFile, offset: usize) -> Diagnostic {
    let message = "kubectl silently drops the rest of this document, so it is not checked";
    let help = "put `---` before it, or mend its indentation".to_owned();
    Diagnostic::new(Severity::Warning, Code::DroppedContent, "", message).with_help(Some(help)).at(source, offset)
}
