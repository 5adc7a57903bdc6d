//! What counts as a problem, and the kinds, fields and values that are passed over.

use crdc_core::tooling::Kind;
use crdc_document::{Document, Id, Node, Tag, path};
use crdc_report::Severity;

use super::kubectl::Applier;
use super::size::ETCD_BYTES;

/// What the flags of `validate` say about judging.
#[derive(Clone)]
pub struct Policy {
    /// `None` to say nothing of them.
    pub unknown_fields: Option<Severity>,
    pub duplicate_keys: Severity,
    pub rejected: Kinds,
    pub skipped: Kinds,
    pub ignore_missing_schemas: bool,
    pub require_schemas: bool,
    pub skipped_fields: Fields,
    pub skip_placeholders: bool,
    pub user: Option<String>,
    pub applier: Applier,
    /// For the objects that name none, if it is not the default one.
    pub namespace: Option<String>,
    /// The most bytes that etcd takes.
    pub etcd_limit: usize,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            unknown_fields: Some(Severity::Error),
            duplicate_keys: Severity::Warning,
            rejected: Kinds(Vec::new()),
            skipped: Kinds(Vec::new()),
            ignore_missing_schemas: false,
            require_schemas: false,
            skipped_fields: Fields::new(&[]),
            skip_placeholders: false,
            user: None,
            applier: Applier::default(),
            namespace: None,
            etcd_limit: ETCD_BYTES,
        }
    }
}

impl Policy {
    /// Whether some of what a review finds may be passed over.
    pub fn skips_findings(&self) -> bool {
        self.skip_placeholders || !self.skipped_fields.0.is_empty()
    }

    /// The namespace that an object goes to. A kind that has none counts as in the default one.
    pub fn namespace_of<'a>(&'a self, kind: &Kind, object: Node<'a>) -> &'a str {
        use crdc_core::tooling::DEFAULT_NAMESPACE;
        match super::classify::metadata(object, "namespace") {
            _ if !kind.namespaced => DEFAULT_NAMESPACE,
            "" => self.namespace.as_deref().unwrap_or(DEFAULT_NAMESPACE),
            written => written,
        }
    }

    /// Writes `--namespace` into an object that names none, as kubectl does.
    pub fn fill_namespace(&self, doc: &mut Document, kind: &Kind, object: Id) {
        let Some(namespace) = self.namespace.as_deref().filter(|_| kind.namespaced) else { return };
        let Some(meta) = doc.node(object).get("metadata").filter(|meta| meta.tag() == Tag::Object) else { return };
        if meta.get("namespace").is_none_or(|written| written.is_null() || written.as_str() == Some("")) {
            doc.set_string(meta.id(), "namespace", namespace);
        }
    }
}

/// Each is `Kind` or `apiVersion/Kind`.
#[derive(Clone)]
pub struct Kinds(pub Vec<String>);

impl Kinds {
    pub fn contains(&self, api_version: &str, kind: &str) -> bool {
        self.0
            .iter()
            .map(|entry| entry.trim())
            .filter(|entry| !entry.is_empty())
            .any(|entry| entry.rsplit_once('/').map_or(entry == kind, |qualified| qualified == (api_version, kind)))
    }
}

/// Paths, in which `*` stands for any one name or index. `Kind:` before one limits it to that kind.
#[derive(Clone)]
pub struct Fields(Vec<FieldPattern>);

#[derive(Clone)]
struct FieldPattern {
    kind: Option<Kinds>,
    steps: Vec<String>,
}

impl FieldPattern {
    fn new(text: &str) -> Self {
        let is_kind = |name: &str| {
            !name.contains('[') && name.rsplit('/').next().is_some_and(|kind| kind.starts_with(char::is_uppercase))
        };
        let (kind, path) = match text.split_once(':') {
            Some((kind, path)) if is_kind(kind) => (Some(Kinds(vec![kind.to_owned()])), path),
            _ => (None, text),
        };
        Self { kind, steps: path::steps(path).map(str::to_owned).collect() }
    }
}

impl Fields {
    pub fn new(paths: &[String]) -> Self {
        let patterns = paths.iter().map(|text| FieldPattern::new(text.trim()));
        Self(patterns.filter(|pattern| !pattern.steps.is_empty()).collect())
    }

    pub fn add(&mut self, path: &str) {
        self.0.push(FieldPattern::new(path));
    }

    /// Whether a problem is at or below one of the paths. Something missing has only its `field`, and a name with
    /// dots in it can be told from a path only by its `node`.
    pub fn cover(&self, kind: &Kind, node: Node<'_>, field: &str) -> bool {
        self.0.iter().any(|FieldPattern { kind: wanted, steps }| {
            wanted.as_ref().is_none_or(|wanted| wanted.contains(kind.api_version, kind.kind))
                && (starts_with(path::steps(field), steps) || starts_with(steps_to(node), steps))
        })
    }
}

fn starts_with(mut steps: impl Iterator<Item = impl AsRef<str>>, wanted: &[String]) -> bool {
    wanted.iter().all(|wanted| steps.next().is_some_and(|step| wanted == "*" || wanted == step.as_ref()))
}

fn steps_to(node: Node<'_>) -> impl Iterator<Item = String> {
    let below_root: Vec<_> = node.ancestors().filter_map(|step| Some((step.parent()?.tag(), step))).collect();
    let name = |(parent, step): (Tag, Node<'_>)| match parent {
        Tag::List => step.index().to_string(),
        _ => step.key().to_owned(),
    };
    below_root.into_iter().rev().map(name)
}
