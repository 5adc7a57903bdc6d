//! A CRD's names, scope, versions and subresources.

use crdc_runtime::support::go::names;

use super::schema::{self, Context};
use super::{Fields, extensions, plain, references};
use crate::diagnostics::{Report, Sources};
use crate::model::{Crd, Scale, Version};
use crate::tree::Tree;

/// What may stand at the root beside a status subresource, whose schema must be separable from the rest.
const NOT_BESIDE_STATUS: [&str; 9] = [
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "enum",
    "minProperties",
    "maxProperties",
    "x-kubernetes-map-type",
    "x-kubernetes-embedded-resource",
];

pub(super) fn check(tree: Tree, sources: &Sources, report: &mut Report) -> Option<Crd> {
    let mut top = Fields::new(&tree, "a CRD", report);
    if !matches!(tree.text("apiVersion"), "apiextensions.k8s.io/v1" | "") {
        top.error("apiVersion", "a CRD must be `apiextensions.k8s.io/v1`; Kubernetes 1.22 dropped the older version");
        return None;
    }
    top.require("spec");
    let mut spec = Fields::new(top.map("spec")?, "a CRD's `spec`", report);
    let group = spec.required_string("group");
    if spec.tree.get("group").is_some() && !(group.contains('.') && names::dns1123_subdomain(&group).is_empty()) {
        spec.error("group", format!("the group `{group}` must be a lower-case domain name with at least one dot"));
    }
    if spec.flag("preserveUnknownFields") {
        spec.error("preserveUnknownFields", "set `x-kubernetes-preserve-unknown-fields: true` in the schema instead");
    }
    ["names", "scope", "versions"].into_iter().for_each(|key| spec.require(key));
    let namespaced = spec.choice("scope", &["Namespaced", "Cluster"]) == Some(0);
    let (kind, plural, short_names) =
        spec.map("names").map(|names| check_names(names, spec.report)).unwrap_or_default();

    let name = tree.text("metadata.name").to_owned();
    let at = tree.path("metadata.name").unwrap_or(&tree).at;
    if name != format!("{plural}.{group}") && !plural.is_empty() && !group.is_empty() {
        spec.report.error(at, format!("`metadata.name` must be the plural and the group: `{plural}.{group}`"));
    }

    let written = spec.list("versions");
    if spec.tree.get("versions").is_some()
        && written.iter().filter(|version| version.get("storage").is_some_and(Tree::is_true)).count() != 1
    {
        spec.error("versions", "exactly one version must have `storage: true`");
    }
    let (mut versions, mut unserved_storage) = (Vec::new(), None);
    for (position, version) in written.iter().enumerate() {
        if written[..position].iter().any(|earlier| earlier.text("name") == version.text("name")) {
            report.error(version.at, format!("the version `{}` is listed twice", version.text("name")));
        }
        match check_version(version, &group, &kind, sources, report) {
            Some(checked) if version.get("served").is_some_and(Tree::is_true) => versions.push(checked),
            Some(checked) if checked.storage => unserved_storage = Some(checked),
            _ => {}
        }
    }
    Some(Crd {
        name,
        at,
        group,
        kind,
        plural,
        short_names,
        namespaced,
        versions,
        unserved_storage,
        plain: plain::strip(tree),
    })
}

/// Returns the kind, the plural and the short names.
fn check_names(names: &Tree, report: &mut Report) -> (String, String, Vec<String>) {
    let mut fields = Fields::new(names, "`names`", report);
    let found = (fields.required_string("kind"), fields.required_string("plural"), fields.strings("shortNames"));
    for entry in names.entries() {
        let any_case = match entry.key.as_str() {
            "kind" | "listKind" => true,
            "plural" | "singular" | "shortNames" | "categories" => false,
            _ => continue,
        };
        let required = matches!(entry.key.as_str(), "kind" | "plural");
        for name in
            entry.value.items().iter().chain([&entry.value]).filter(|name| required || name.as_str() != Some(""))
        {
            check_label(name, any_case, report);
        }
    }
    if names.get("listKind").is_some_and(|list| list.as_str() == Some(&found.0)) {
        report.error(names.at, "`kind` and `listKind` must differ");
    }
    found
}

fn check_label(name: &Tree, any_case: bool, report: &mut Report) {
    let Some(text) = name.as_str() else { return };
    if !names::dns1035_label(&if any_case { text.to_ascii_lowercase() } else { text.to_owned() }).is_empty() {
        let letters = if any_case { "letters" } else { "lower-case letters" };
        let rule = "digits and `-`, start with a letter, not end in `-`, and have at most 63 characters";
        report.error(name.at, format!("the name `{text}` must consist of {letters}, {rule}"));
    }
}

fn check_version(tree: &Tree, group: &str, kind: &str, sources: &Sources, report: &mut Report) -> Option<Version> {
    let mut fields = Fields::new(tree, "a version", report);
    let name = fields.required_string("name");
    let [_, storage] = ["served", "storage"].map(|key| fields.flag(key));
    let warning = fields.string("deprecationWarning");
    let deprecation =
        fields.flag("deprecated").then(|| warning.unwrap_or_else(|| format!("{group}/{name} {kind} is deprecated")));
    tree.get("name").into_iter().for_each(|name| check_label(name, false, report));
    let status = tree.path("subresources.status").is_some();
    let scale = tree.path("subresources.scale").map(|scale| check_scale(scale, report));
    let Some(root) = tree.path("schema.openAPIV3Schema") else {
        report.error(tree.at, format!("the version `{name}` needs `schema.openAPIV3Schema`"));
        return None;
    };
    for entry in NOT_BESIDE_STATUS.iter().filter_map(|key| root.entry(key)).filter(|_| status) {
        report.error(
            entry.at,
            format!("`{}` may not stand at the root of a version that has the status subresource", entry.key),
        );
    }
    let exempt_users = extensions::exempt_users(root, report);
    let exempt_users_at = root.get("x-crdc-exempt-users").unwrap_or(root).at;
    let mut schema = schema::root(root, &mut Context { group, sources, report });
    references::check_conditions(&mut schema, sources, report);
    Some(Version { name, storage, status, scale, deprecation, exempt_users, exempt_users_at, schema })
}

fn check_scale(tree: &Tree, report: &mut Report) -> Scale {
    let mut fields = Fields::new(tree, "`scale`", report);
    let mut path = |key: &str, required: bool, roots: &[&str]| {
        if required {
            fields.require(key);
        }
        let path = fields.string(key).filter(|path| required || !path.is_empty())?;
        if !roots.iter().any(|root| path.starts_with(&format!("{root}."))) {
            fields.error(key, format!("`{key}` must be a path under {}", roots.join(" or ")));
        }
        Some(path)
    };
    Scale {
        spec_replicas: path("specReplicasPath", true, &[".spec"]).unwrap_or_default(),
        status_replicas: path("statusReplicasPath", true, &[".status"]).unwrap_or_default(),
        label_selector: path("labelSelectorPath", false, &[".spec", ".status"]),
    }
}
