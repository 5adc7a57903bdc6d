//! Feature gates. The server drops the fields of one that is off before it judges an object, unless the old one has
//! some.

mod table;

use std::collections::HashSet;

use crdc_core::Release;
use crdc_core::builtin::Notes;
use crdc_core::support::Change;
use crdc_core::tooling::Subject;
use crdc_document::{Document, Id, Node, Tag};
pub(crate) use table::ALL;

use super::form::Form;
use super::spot::Spot;
use super::types::Types;

/// When a gate is on by default.
#[derive(Clone, Copy)]
pub(crate) enum Gate {
    Since(Change),
    /// In no recorded release.
    Off,
}

/// The gates that count as on.
#[derive(Clone, Copy)]
pub(crate) enum Features {
    Default(Release),
    All(Release),
}

/// A field behind a gate.
pub(crate) struct Gated {
    /// The gate's name.
    feature: &'static str,
    gate: Gate,
    /// The name of a struct, and the way from it to the field.
    pub owner: &'static str,
    pub path: &'static str,
    effect: Effect,
    /// Earlier releases did not drop it, though the gate was off.
    dropped_since: Option<Change>,
}

/// What goes.
#[derive(Clone, Copy)]
enum Effect {
    Field,
    FieldAndEmptyOwner,
    /// The struct that holds the field, unless that is `""`.
    Owner,
    /// Any other value than this one.
    Reset(&'static str),
    /// The field, except where it makes a sidecar.
    RestartPolicy,
    VolumeAndMounts,
}

impl Effect {
    fn applies_to(self, field: Spot<'_>) -> bool {
        match self {
            Self::Owner => !field.text().is_empty(),
            Self::Reset(kept) => field.text() != kept,
            Self::RestartPolicy => field.text() != "Always" || field.owner().owner().key() != "initContainers",
            _ => field.anchor.tag() != Tag::List || !field.is_empty(),
        }
    }
}

impl Features {
    pub fn release(self) -> Release {
        let (Self::Default(release) | Self::All(release)) = self;
        release
    }

    pub fn has(self, gate: Gate) -> bool {
        match (self, gate) {
            (Self::All(_), _) => true,
            (Self::Default(release), Gate::Since(change)) => release.has(change),
            (Self::Default(_), Gate::Off) => false,
        }
    }
}

/// For each struct, its fields whose gates are off.
pub(super) fn link(types: &Types, features: Features) -> Vec<Vec<&'static Gated>> {
    let mut by_struct = vec![Vec::new(); types.structs.len()];
    for gated in ALL.iter().filter(|gated| !features.has(gated.gate)) {
        if let Form::Struct(id) = types.named(gated.owner)
            && gated.dropped_since.is_none_or(|change| features.release().has(change))
        {
            by_struct[id].push(gated);
        }
    }
    by_struct
}

pub(super) struct Dropper<'a, 'n> {
    pub types: &'a Types,
    pub gated: &'a [Vec<&'static Gated>],
    pub root: &'a Form,
    pub release: Release,
    pub doc: &'a mut Document,
    pub notes: &'a mut Notes<'n>,
}

impl Dropper<'_, '_> {
    pub fn run(mut self, subject: Subject<'_>) {
        let mut found = self.find(subject.object);
        found.retain(|&(_, field)| self.is_in_status(field) == subject.status_only);
        if let Some(old) = subject.old {
            let before = self.find(old);
            if Spot::from(self.doc.node(old)).is_stored() {
                let in_use: HashSet<_> = before.iter().map(|(gated, _)| gated.feature).collect();
                found.retain(|(gated, _)| !in_use.contains(gated.feature));
            } else {
                // An earlier manifest lost them on its way in.
                self.drop_all(before);
            }
        }
        for &(gated, field) in &found {
            let node = self.doc.node(field);
            let message = format!(
                "a default server of Kubernetes {} drops this, since its feature gate {} is off",
                self.release, gated.feature
            );
            self.notes.warn(node, &self.types.path(self.root, node), message);
        }
        self.drop_all(found);
    }

    /// A loop, because the schema in a CRD can be as deep as any data.
    fn find(&self, object: Id) -> Vec<(&'static Gated, Id)> {
        let mut found = Vec::new();
        let mut waiting = vec![(self.doc.node(object), self.root)];
        while let Some((node, form)) = waiting.pop() {
            if let Form::Struct(id) = form {
                for &gated in &self.gated[*id] {
                    let field = Spot::from(node).at(gated.path);
                    if field.exists() && gated.effect.applies_to(field) {
                        found.push((gated, field.anchor.id()));
                    }
                }
            }
            // A StatefulSet's claims are stored as they come.
            for child in node.children().filter(|child| !child.is_empty() && child.key() != "volumeClaimTemplates") {
                let below = self.types.child(form, child.key());
                if matches!(below, Form::Struct(_) | Form::List(..) | Form::Map(_)) {
                    waiting.push((child, below));
                }
            }
        }
        found.reverse();
        found
    }

    fn is_in_status(&self, field: Id) -> bool {
        self.doc.node(field).ancestors().any(|node| node.key() == "status" && Spot::from(node).owner().is_root())
    }

    fn drop_all(&mut self, found: Vec<(&Gated, Id)>) {
        let mut volumes = Vec::new();
        for (gated, field) in found {
            let owner = Spot::from(self.doc.node(field)).owner().anchor.id();
            match gated.effect {
                Effect::Field | Effect::RestartPolicy => remove(self.doc, field),
                Effect::FieldAndEmptyOwner if self.doc.node(owner).len() > 1 => remove(self.doc, field),
                Effect::FieldAndEmptyOwner | Effect::Owner => remove(self.doc, owner),
                Effect::Reset(kept) => {
                    let value = self.doc.push_string(kept);
                    self.doc.replace(field, value);
                }
                Effect::VolumeAndMounts => volumes.push(owner),
            }
        }
        drop_volumes(self.doc, &volumes);
    }
}

fn remove(doc: &mut Document, member: Id) {
    if let Some(owner) = doc.node(member).parent().map(Node::id) {
        doc.retain(owner, |other| other.id() != member);
    }
}

/// They are all of one pod.
fn drop_volumes(doc: &mut Document, volumes: &[Id]) {
    let Some(&first) = volumes.first() else { return };
    let names: HashSet<_> = volumes.iter().map(|&volume| doc.text_at(volume, "name").to_owned()).collect();
    let list = Spot::from(doc.node(first)).owner();
    let spec = list.owner();
    let mounts = [spec.each("containers.*.volumeMounts"), spec.each("initContainers.*.volumeMounts")].concat();
    let mounts: Vec<_> = mounts.iter().map(|mounts| mounts.anchor.id()).collect();
    doc.retain(list.anchor.id(), |volume| volume.get("image").is_none());
    for list in mounts {
        doc.retain(list, |mount| !names.contains(mount.get_str("name").unwrap_or_default()));
    }
}
