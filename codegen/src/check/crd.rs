//! A CRD's scope, versions and subresources.

use super::context::Context;
use super::names::{self, Case, Names};
use super::{conditions, conversions, descriptions, extensions, locks, losses, plain, schema};
use crate::diagnostics::{Report, Sources};
use crate::fields::Fields;
use crate::install;
use crate::keywords::{EMBEDDED, EXEMPT_USERS, MAP_TYPE, PRESERVE};
use crate::model::{Conversion, Crd, Scale, Version};
use crate::settings::{Installing, Settings};
use crate::tree::Tree;

/// What may not stand at the root beside a status subresource, whose schema must be separable from the rest.
const NOT_BESIDE_STATUS: [&str; 9] =
    ["allOf", "anyOf", "oneOf", "not", "enum", "minProperties", "maxProperties", MAP_TYPE, EMBEDDED];

#[derive(Clone, Copy, PartialEq)]
enum ResourceScope {
    Namespaced,
    Cluster,
}

const SCOPES: [(&str, ResourceScope); 2] =
    [("Namespaced", ResourceScope::Namespaced), ("Cluster", ResourceScope::Cluster)];

#[derive(Default)]
struct Versions {
    served: Vec<Version>,
    unserved_storage: Option<Version>,
    retired: Vec<Version>,
}

/// `None` if too little of the CRD can be read to go on. `document` is a `Conversion` that names it.
pub(super) fn check(
    mut tree: Tree,
    document: Option<&conversions::Document<'_>>,
    sources: &Sources,
    settings: Settings,
    report: &mut Report,
) -> Option<Crd> {
    if let Some(document) = document.filter(|document| document.versions.is_some()) {
        conversions::wire(&mut tree, document, report);
    }
    let mut top = Fields::new(&tree, "a CRD", report);
    // The items of a list, as the server sends it, have no `apiVersion`.
    if !matches!(tree.text("apiVersion"), "apiextensions.k8s.io/v1" | "") {
        top.reject("apiVersion", "a CRD must be `apiextensions.k8s.io/v1`; Kubernetes 1.22 dropped the older version");
        return None;
    }
    top.require("spec");
    let mut spec = Fields::new(top.map("spec")?, "a CRD's `spec`", report);
    spec.require("names");
    spec.require("scope");
    spec.require("versions");
    if spec.flag("preserveUnknownFields") {
        // A cluster still serves one that was made through v1beta1, with a schema that need not be structural.
        let is_from_cluster = tree.path("metadata.uid").is_some() || !tree.items_at("status.storedVersions").is_empty();
        if is_from_cluster && settings.installing == Installing::Assumed {
            let name = tree.text("metadata.name");
            let message = format!("`{name}` is left out, since it still has `preserveUnknownFields: true`");
            spec.report.warning(tree.at, message);
            return None;
        }
        spec.reject("preserveUnknownFields", format!("set `{PRESERVE}: true` in the schema instead"));
    }
    let group = names::read_group(&mut spec);
    let scope = spec.choice("scope", &SCOPES);
    let Names { kind, plural, short_names } = match spec.map("names") {
        Some(written) => names::read(written, spec.report),
        None => Names::default(),
    };
    let written_versions = spec.list("versions");
    let stored = written_versions.iter().filter(|version| version.is_true_at("storage"));
    if spec.has("versions") && stored.count() != 1 {
        spec.reject("versions", "exactly one version must have `storage: true`");
    }

    let name = tree.text("metadata.name").to_owned();
    let at = tree.path("metadata.name").unwrap_or(&tree).at;
    if !plural.is_empty() && !group.is_empty() && name != format!("{plural}.{group}") {
        report.error(at, format!("`metadata.name` must be the plural and the group: `{plural}.{group}`"));
    }

    install::check_crd(&tree, settings, report);
    let versions = read_versions(written_versions, &kind, &mut Context { group: &group, settings, sources, report });
    let stored_versions =
        tree.items_at("status.storedVersions").iter().filter_map(Tree::as_str).map(str::to_owned).collect();
    let has_webhook = document.is_some() || tree.text("spec.conversion.strategy") == "Webhook";
    let conversion = if has_webhook { Conversion::Webhook } else { Conversion::None };
    let mut crd = Crd {
        name,
        at,
        group,
        kind,
        plural,
        short_names,
        namespaced: scope == Some(ResourceScope::Namespaced),
        conversion,
        legs: Vec::new(),
        versions: versions.served,
        left_out: Vec::new(),
        unserved_storage: versions.unserved_storage,
        retired: versions.retired,
        stored_versions,
        plain: plain::strip(tree),
        release: settings.release,
    };
    if settings.installing != Installing::Assumed {
        losses::of(&crd).into_iter().for_each(|loss| report.warning(loss.at, loss.to_string()));
    }
    locks::add(&mut crd);
    descriptions::add(&mut crd);
    install::check_plain(&crd.plain, settings, report);
    Some(crd)
}

fn read_versions(written: &[Tree], kind: &str, context: &mut Context<'_>) -> Versions {
    let mut versions = Versions::default();
    for (position, tree) in written.iter().enumerate() {
        let name = tree.text("name");
        if written[..position].iter().any(|earlier| earlier.text("name") == name) {
            context.report.error(tree.at, format!("the version `{name}` is listed twice"));
        }
        let served = Fields::new(tree, "a version", context.report).flag("served");
        let Some(version) = read_version(tree, kind, context) else { continue };
        install::check_version(tree, &version, context.settings, context.report);
        if served {
            versions.served.push(version);
        } else if version.storage {
            versions.unserved_storage = Some(version);
        } else {
            versions.retired.push(version);
        }
    }
    versions
}

fn read_version(tree: &Tree, kind: &str, context: &mut Context<'_>) -> Option<Version> {
    let mut fields = Fields::new(tree, "a version", context.report);
    let name = fields.required_string("name");
    let storage = fields.flag("storage");
    let warning = fields.string("deprecationWarning");
    let deprecation = if fields.flag("deprecated") {
        Some(warning.unwrap_or_else(|| format!("{}/{name} {kind} is deprecated", context.group)))
    } else {
        None
    };
    if let Some(written) = tree.get("name") {
        names::check_label(written, Case::Lower, context.report);
    }
    let status = tree.path("subresources.status").is_some();
    let scale = tree.path("subresources.scale").map(|scale| read_scale(scale, context.report));

    let Some(root) = tree.path("schema.openAPIV3Schema") else {
        context.report.error(tree.at, format!("the version `{name}` needs `schema.openAPIV3Schema`"));
        return None;
    };
    if status {
        check_root_beside_status(root, context.report);
    }
    let exempt_users = extensions::read_exempt_users(root, context.report);
    let exempt_users_at = root.get(EXEMPT_USERS).unwrap_or(root).at;
    let mut schema = schema::read_root(root, context);
    conditions::compile(&mut schema, context);
    Some(Version {
        name,
        storage,
        status,
        scale,
        deprecation,
        exempt_users,
        exempt_users_at,
        schema,
        locks: Vec::new(),
    })
}

fn check_root_beside_status(root: &Tree, report: &mut Report) {
    for key in NOT_BESIDE_STATUS {
        if let Some(entry) = root.entry(key) {
            let message = format!("`{key}` may not stand at the root of a version that has the status subresource");
            report.error(entry.at, message);
        }
    }
}

fn read_scale(tree: &Tree, report: &mut Report) -> Scale {
    let mut fields = Fields::new(tree, "`scale`", report);
    let spec_replicas = read_replicas_path(&mut fields, "specReplicasPath", ".spec");
    let status_replicas = read_replicas_path(&mut fields, "statusReplicasPath", ".status");
    let label_selector = fields.non_empty_str("labelSelectorPath");
    if let Some(path) = label_selector {
        check_path_is_under(&mut fields, "labelSelectorPath", path, &[".spec", ".status"]);
    }
    Scale { spec_replicas, status_replicas, label_selector: label_selector.map(str::to_owned) }
}

fn read_replicas_path(fields: &mut Fields<'_, '_>, key: &str, root: &str) -> String {
    fields.require(key);
    let Some(path) = fields.str(key) else { return String::new() };
    check_path_is_under(fields, key, path, &[root]);
    path.to_owned()
}

fn check_path_is_under(fields: &mut Fields<'_, '_>, key: &str, path: &str, roots: &[&str]) {
    if !roots.iter().any(|root| path.starts_with(&format!("{root}."))) {
        fields.reject(key, format!("`{key}` must be a path under {}", roots.join(" or ")));
    }
}
