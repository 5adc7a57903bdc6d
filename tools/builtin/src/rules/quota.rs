//! What a namespace may use: quotas and limit ranges.

use std::collections::{HashMap, HashSet};

use super::resources::{self, at_most, is_for_quotas, is_over};
use super::selectors;
use crate::faults::Faults;
use crate::formats::Format;
use crate::rules::Judged;
use crate::spot::{Spot, abridged};

const OPPOSITES: [[&str; 2]; 2] = [["BestEffort", "NotBestEffort"], ["Terminating", "NotTerminating"]];

const OF_PODS: &[&str] = &["cpu", "limits.cpu", "limits.memory", "memory", "pods", "requests.cpu", "requests.memory"];

/// The lists of a limit range whose amounts rise from each to the next.
const ASCENDING: [&str; 4] = ["min", "defaultRequest", "default", "max"];

pub(super) fn spec(Judged { new: spec, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    amounts(spec.get("hard"), faults);
    let listed = spec.get("scopes");
    scopes(spec, listed, &listed.each("*"), faults);
    let terms = spec.at("scopeSelector.matchExpressions");
    scopes(spec, terms, &terms.each("*.scopeName"), faults);
    for term in terms.items() {
        selectors::requirement(Judged { new: term, old: None }, faults);
        if !matches!(term.get("scopeName").text(), "PriorityClass" | "VolumeAttributesClass") {
            faults.one_of(term.get("operator"), &["Exists"]);
        }
    }
    if old.is_some_and(|old| texts(old.get("scopes")) != texts(listed)) {
        faults.invalid(listed, "field is immutable");
    }
}

pub(super) fn status(Judged { new: status, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    amounts(status.get("hard"), faults);
    amounts(status.get("used"), faults);
}

fn texts(list: Spot<'_>) -> HashSet<&str> {
    list.items().map(Spot::text).collect()
}

fn amounts(list: Spot<'_>, faults: &mut Faults<'_, '_>) {
    for amount in list.items() {
        faults.key_format(amount, Format::QualifiedName);
        if !amount.key().contains('/') && !is_for_quotas(amount.key()) {
            faults.invalid_key(amount, "must be a resource that quotas know, or a name with a domain");
        }
        resources::value(amount, faults);
    }
}

/// The `names` are those of the scopes in `list`.
fn scopes(spec: Spot<'_>, list: Spot<'_>, names: &[Spot<'_>], faults: &mut Faults<'_, '_>) {
    let mut seen = HashSet::new();
    for &scope in names {
        let tracked = match scope.text() {
            "BestEffort" => &["pods"],
            "CrossNamespacePodAffinity" | "NotBestEffort" | "NotTerminating" | "PriorityClass" | "Terminating" => {
                OF_PODS
            }
            "VolumeAttributesClass" => &["persistentvolumeclaims", "requests.storage"],
            _ => continue,
        };
        if !seen.insert(scope.text()) {
            continue;
        }
        let mut limited = spec.get("hard").items().map(Spot::key);
        if let Some(other) = limited.find(|name| is_for_quotas(name) && !tracked.contains(name)) {
            faults.invalid(scope, &format!("does not apply to {other}"));
        }
    }
    for [one, other] in OPPOSITES.into_iter().filter(|pair| pair.iter().all(|scope| seen.contains(scope))) {
        faults.invalid(list, &format!("cannot have both {one} and {other}"));
    }
}

pub(super) fn limit_range(Judged { new: range, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let kind = range.get("type");
    if !kind.text().contains('/') {
        faults.one_of(kind, &["Container", "PersistentVolumeClaim", "Pod"]);
    }
    for amount in range.items().flat_map(Spot::items) {
        limited_name(amount, kind.text(), faults);
    }
    if kind.text() == "Pod" {
        for default in [range.get("default"), range.get("defaultRequest")].into_iter().filter(|list| !list.is_empty()) {
            faults.forbidden(default, "is not for the type Pod");
        }
    }
    if kind.text() == "PersistentVolumeClaim" && !range.get("min").has("storage") && !range.get("max").has("storage") {
        faults.required(range, "must have a min or a max of storage");
    }
    in_order(range, faults);
    ratios(range, faults);
}

fn limited_name(amount: Spot<'_>, kind: &str, faults: &mut Faults<'_, '_>) {
    let name = amount.key();
    if matches!(kind, "Container" | "Pod") {
        return resources::container_name_problems(name).iter().for_each(|problem| faults.invalid_key(amount, problem));
    }
    faults.key_format(amount, Format::QualifiedName);
    if !name.contains('/') && name != "storage" && !is_for_quotas(name) {
        faults.invalid_key(amount, "must be a resource that Kubernetes knows, or a name with a domain");
    }
}

fn in_order(range: Spot<'_>, faults: &mut Faults<'_, '_>) {
    for (position, upper) in ASCENDING.into_iter().enumerate() {
        let bounds = range.get(upper).by_key();
        for amount in ASCENDING[..position].iter().flat_map(|lower| range.get(lower).items()) {
            let Some(&bound) = bounds.get(amount.key()) else { continue };
            if upper.starts_with("default") && is_over(amount, bound) {
                faults.invalid(bound, &format!("must be at least {}", abridged(amount.anchor)));
            } else {
                at_most(amount, bound, &format!("the {upper}"), faults);
            }
        }
    }
    let defaults = range.get("default").by_key();
    for request in range.get("defaultRequest").items().filter(|amount| !resources::may_be_overcommitted(amount.key())) {
        if let Some(default) = defaults.get(request.key()).filter(|&&default| is_over(default, request)) {
            faults.invalid(request, &format!("must be equal to the default of {}", abridged(default.anchor)));
        }
    }
}

fn ratios(range: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let least = range.get("min").by_key();
    let most = range.get("max").by_key();
    for ratio in range.get("maxLimitRequestRatio").items() {
        let Some(thousandths) = ratio.thousandths() else { continue };
        let bound = |list: &HashMap<_, Spot<'_>>| list.get(ratio.key())?.thousandths();
        if thousandths < 1000 {
            faults.invalid(ratio, "must be at least 1");
        } else if let (Some(least), Some(most)) = (bound(&least), bound(&most))
            && thousandths as f64 / 1000.0 > most as f64 / least as f64
        {
            faults.invalid(ratio, "must be no more than max divided by min");
        }
    }
}
