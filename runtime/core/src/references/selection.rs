//! Selectors, which pick targets by their labels.

use std::fmt;

use crdc_document::Node;
use crdc_document::path::follow;

use super::target::Target;

/// What a selector asks for: the objects of one kind and namespace that have certain labels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Selection {
    /// The kind, version and namespace. Its name is empty.
    pub among: Target,
    requirements: Vec<Requirement>,
    controller: Controller,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Requirement {
    key: String,
    /// `None` asks only whether the label is there.
    values: Option<Vec<String>>,
    is_negated: bool,
}

/// What `matchControllerRef` asks of a target's controller.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Controller {
    Any,
    /// That it has this uid, which is the referrer's controller's. A referrer that has none matches nothing.
    Same(Option<String>),
}

impl Selection {
    /// `None` if one of its expressions has an operator that Kubernetes lacks.
    pub(super) fn read(among: Target, selector: Node<'_>, referrer: Node<'_>) -> Option<Self> {
        let mut requirements = Vec::new();
        for label in children(selector, "matchLabels") {
            let values = Some(vec![label.as_str().unwrap_or_default().to_owned()]);
            requirements.push(Requirement { key: label.key().to_owned(), values, is_negated: false });
        }
        for expression in children(selector, "matchExpressions") {
            let listed = children(expression, "values").filter_map(Node::as_str).map(str::to_owned).collect();
            let (values, is_negated) = match expression.get_str("operator")? {
                "In" => (Some(listed), false),
                "NotIn" => (Some(listed), true),
                "Exists" => (None, false),
                "DoesNotExist" => (None, true),
                _ => return None,
            };
            requirements.push(Requirement { key: expression.get_str("key")?.to_owned(), values, is_negated });
        }
        let controller = match selector.get("matchControllerRef").and_then(Node::as_bool) {
            Some(true) => Controller::Same(controller_of(referrer).map(str::to_owned)),
            _ => Controller::Any,
        };
        Some(Self { among, requirements, controller })
    }

    /// Every object of a kind in a namespace.
    pub(super) fn all(among: Target) -> Self {
        Self { among, requirements: Vec::new(), controller: Controller::Any }
    }

    /// The labels that it looks at.
    pub(super) fn keys(&self) -> impl Iterator<Item = &str> {
        self.requirements.iter().map(|requirement| requirement.key.as_str())
    }

    /// Each label that a match must have, with the values that it may have.
    pub(super) fn demands(&self) -> impl Iterator<Item = (&str, &[String])> {
        let demanded = self.requirements.iter().filter(|requirement| !requirement.is_negated);
        demanded.filter_map(|requirement| Some((requirement.key.as_str(), requirement.values.as_deref()?)))
    }

    /// The labels in the syntax of a list request's `labelSelector`.
    pub fn label_selector(&self) -> String {
        self.requirements.iter().map(Requirement::to_string).collect::<Vec<_>>().join(",")
    }

    /// Whether an object has the labels. `label` gives its value for a key.
    pub fn matches_labels<'a>(&self, label: impl Fn(&str) -> Option<&'a str>) -> bool {
        self.requirements.iter().all(|requirement| requirement.is_met_by(label(&requirement.key)))
    }

    pub(super) fn matches(&self, object: Node<'_>) -> bool {
        let has_controller = match &self.controller {
            Controller::Any => true,
            Controller::Same(uid) => uid.is_some() && controller_of(object) == uid.as_deref(),
        };
        has_controller && self.matches_labels(|key| follow(object, "metadata.labels")?.get_str(key))
    }
}

/// As in `VPC.ec2.example.com in "shop" with tier=web`.
impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Target { group, kind, namespace, .. } = &self.among;
        write!(f, "{kind}{}{group}", if group.is_empty() { "" } else { "." })?;
        if let Some(namespace) = namespace {
            write!(f, " in {namespace:?}")?;
        }
        if !self.requirements.is_empty() {
            write!(f, " with {}", self.label_selector())?;
        }
        if self.controller != Controller::Any {
            f.write_str(" under the same controller")?;
        }
        Ok(())
    }
}

impl Requirement {
    fn is_met_by(&self, label: Option<&str>) -> bool {
        let is_wanted = |label: &str| self.values.as_ref().is_none_or(|values| values.iter().any(|one| one == label));
        label.is_some_and(is_wanted) != self.is_negated
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = &self.key;
        match (self.values.as_deref(), self.is_negated) {
            (None, false) => f.write_str(key),
            (None, true) => write!(f, "!{key}"),
            (Some([value]), false) => write!(f, "{key}={value}"),
            (Some(values), false) => write!(f, "{key} in ({})", values.join(",")),
            (Some(values), true) => write!(f, "{key} notin ({})", values.join(",")),
        }
    }
}

fn children<'a>(node: Node<'a>, path: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
    follow(node, path).into_iter().flat_map(Node::children)
}

fn controller_of(object: Node<'_>) -> Option<&str> {
    let is_controller = |owner: &Node<'_>| owner.get("controller").and_then(Node::as_bool) == Some(true);
    children(object, "metadata.ownerReferences").find(is_controller)?.get_str("uid")
}
