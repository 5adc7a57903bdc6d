//! What kubectl sends for a manifest, put through the server's write path.

mod places;
mod three_way;

use crdc_core::Validator;
use crdc_core::tooling::{Kind, Review, Session};
use crdc_core::write::{
    Body, Draft, LAST_APPLIED, Misfit, Part, Refusal, Writer, drop_nulls, has_applied, last_applied,
    upgrade_client_side,
};
use crdc_document::{Document, Id, Node};

/// The manager of `kubectl apply --server-side`.
const DEFAULT_MANAGER: &str = "kubectl";

/// No verdict depends on the time, or on which UID an object gets.
const SOME_TIME: &str = "2000-01-01T00:00:00Z";
const SOME_UID: &str = "00000000-0000-4000-8000-000000000000";

/// What only the server writes. A manifest has it if it was once exported from a cluster.
const SERVER_METADATA: [&str; 6] = [
    "metadata.uid",
    "metadata.resourceVersion",
    "metadata.creationTimestamp",
    "metadata.deletionTimestamp",
    "metadata.deletionGracePeriodSeconds",
    "metadata.managedFields",
];

/// How a manifest reaches the cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ApplyMode {
    /// As the object shows that it was applied before.
    #[default]
    Auto,
    /// `kubectl apply`.
    ClientSide,
    /// `kubectl apply --server-side --force-conflicts`.
    ServerSide,
    /// `kubectl replace`.
    Replace,
}

/// Who applies manifests, and how.
#[derive(Clone, Debug, Default)]
pub struct Applier {
    /// The command.
    pub mode: ApplyMode,
    /// `--field-manager`.
    pub manager: Option<String>,
}

/// Whether an object bears the marks of having been stored, which a manifest does not.
pub fn is_from_cluster(object: Node<'_>) -> bool {
    let Some(metadata) = object.get("metadata") else { return false };
    let has = |name| metadata.get_str(name).is_some_and(|text| !text.is_empty());
    let is_managed = metadata.get("managedFields").is_some_and(|entries| !entries.is_empty());
    has("uid") || has("resourceVersion") || has("creationTimestamp") || is_managed || last_applied(object).is_some()
}

/// Whether it matters that plain `kubectl apply` drops the nulls of a new object. One from Go always has a null time.
pub fn has_nulls(manifest: Node<'_>) -> bool {
    manifest.descendants().any(|node| node.is_null() && !node.is_item() && !node.is_named("creationTimestamp"))
}

impl Applier {
    /// The mode for an update of `live`, or for a create. It is never [`ApplyMode::Auto`].
    ///
    /// With no sign of either way, an update is server-side apply by a manager that owns nothing, which removes nothing.
    pub fn mode_for(&self, live: Option<Node<'_>>) -> ApplyMode {
        match (self.mode, live) {
            (ApplyMode::Auto, Some(live)) if last_applied(live).is_none() || has_applied(live, self.manager()) => {
                ApplyMode::ServerSide
            }
            (ApplyMode::Auto, _) => ApplyMode::ClientSide,
            (chosen, _) => chosen,
        }
    }

    /// For objects of `kind`, sent by `user`.
    pub fn kubectl<'a>(&'a self, validator: &'a Validator, kind: &'static Kind, user: Option<&'a str>) -> Kubectl<'a> {
        let writer = Writer { validator, kind, part: Part::Object, manager: self.manager(), user, now: SOME_TIME };
        Kubectl { applier: self, writer }
    }

    fn manager(&self) -> &str {
        self.manager.as_deref().unwrap_or(DEFAULT_MANAGER)
    }
}

/// Sends manifests of one kind. All objects are in the session's document.
pub struct Kubectl<'a> {
    applier: &'a Applier,
    writer: Writer<'a>,
}

/// What stops a request before the server judges its object.
#[derive(Debug)]
pub enum Obstacle {
    /// Server-side apply cannot take a value of the manifest.
    InManifest(Misfit),
    /// It cannot take one that the cluster holds.
    InLive(Misfit),
    /// Anything else.
    Refused(Refusal),
}

/// The server's answer. The object is judged even past an obstacle, so that all of its faults show at once.
pub struct Answer<'s> {
    /// Each of them refuses the request, but for [`Refusal::TooDeep`].
    pub obstacles: Vec<Obstacle>,
    /// The verdict on the object.
    pub review: Review<'s>,
}

impl Kubectl<'_> {
    /// Sends `manifest`, which becomes the object that is judged. Its values keep their places in the text.
    pub fn send<'s>(&self, session: &'s mut Session, manifest: Id, live: Option<Id>) -> Answer<'s> {
        let mode = self.applier.mode_for(live.map(|live| session.doc.node(live)));
        let live = live.map(|live| self.after_upgrade(session, mode, manifest, live));
        let (mut draft, obstacles) = self.draft(&mut session.doc, mode, manifest, live);
        if draft.object != manifest {
            places::take_from(&mut session.doc, self.writer.kind.merging_shape(), draft.object, manifest);
            session.doc.replace(manifest, draft.object);
            draft.object = manifest;
        }
        Answer { obstacles, review: self.writer.judge(session, &mut draft) }
    }

    /// Sends a new object as it stands, as `kubectl create` does.
    pub fn create<'s>(&self, session: &'s mut Session, manifest: Id) -> Answer<'s> {
        Answer { obstacles: Vec::new(), review: self.writer.judge(session, &mut Draft::whole(manifest, None)) }
    }

    /// What a cluster would hold if it had taken `earlier`, however invalid. `None` if that does not even decode.
    pub fn stored(&self, session: &mut Session, earlier: Id) -> Option<Id> {
        let Writer { validator, kind, .. } = self.writer;
        let version = session.doc.text_at(earlier, "apiVersion");
        if version != kind.api_version {
            let Some(other) = validator.find(version, kind.kind).filter(|other| other.builtin.is_none()) else {
                session.reread(kind, earlier);
                return self.stored(session, earlier);
            };
            let stored = Self { writer: Writer { kind: other, ..self.writer }, ..*self }.stored(session, earlier)?;
            session.reread(kind, stored);
            return Some(stored);
        }
        let doc = &mut session.doc;
        SERVER_METADATA.iter().for_each(|path| doc.delete(earlier, path));
        let mode = self.applier.mode_for(None);
        let written = doc.node(earlier).to_go_json();
        let (draft, _) = self.draft(doc, mode, earlier, None);
        let (object, _) = self.store(session, draft)?;
        // It is added only now, since whether it fits is asked apart.
        if mode == ApplyMode::ClientSide {
            session.doc.put_text(object, &format!("metadata.annotations[{LAST_APPLIED}]"), &written);
        }
        Some(object)
    }

    /// The object as the server would then send it, and whether it would have admitted it.
    fn store(&self, session: &mut Session, mut draft: Draft) -> Option<(Id, bool)> {
        let is_undecodable = |review: &Review<'_>| review.errors().any(|cause| cause.is_undecodable);
        if self.writer.record(session, &mut draft).is_ok_and(|review| is_undecodable(&review)) {
            return None;
        }
        let is_admitted = self.writer.judge(session, &mut draft).is_allowed();
        let is_new = draft.live.is_none();
        if is_new {
            session.doc.put_text(draft.object, "metadata.uid", SOME_UID);
        }
        let object = self.writer.complete(session, draft);
        // Without a UID, the rules do not take its status for the one that the cluster has come to.
        if is_new {
            session.doc.delete(object, "metadata.uid");
        }
        self.writer.kind.write_stored(&mut session.doc, object).ok()?;
        session.read_stored(self.writer.kind, object);
        Some((object, is_admitted))
    }

    /// On a change to server-side apply, kubectl applies, takes over what was applied client-side, and applies again.
    fn after_upgrade(&self, session: &mut Session, mode: ApplyMode, manifest: Id, live: Id) -> Id {
        if mode != ApplyMode::ServerSide || last_applied(session.doc.node(live)).is_none() {
            return live;
        }
        let probe = session.doc.copy(live);
        if !upgrade_client_side(&mut session.doc, probe, self.writer.manager) {
            return live;
        }
        let (draft, obstacles) = self.draft(&mut session.doc, mode, manifest, Some(live));
        match self.store(session, draft) {
            Some((applied, true)) if obstacles.is_empty() => {
                upgrade_client_side(&mut session.doc, applied, self.writer.manager);
                applied
            }
            _ => live,
        }
    }

    fn draft(&self, doc: &mut Document, mode: ApplyMode, manifest: Id, live: Option<Id>) -> (Draft, Vec<Obstacle>) {
        let mut obstacles = Vec::new();
        let body = match (mode, live) {
            (ApplyMode::Replace, _) => Ok(Body::Whole(manifest)),
            (ApplyMode::ServerSide, _) => {
                obstacles.extend(self.writer.misfits_in_applied(doc, manifest).into_iter().map(Obstacle::InManifest));
                let stored = live.map(|live| self.writer.misfits_in_live(doc, live)).unwrap_or_default();
                obstacles.extend(stored.into_iter().map(Obstacle::InLive));
                Ok(Body::Apply { wanted: manifest, is_forced: true })
            }
            (_, Some(live)) => three_way::patch(doc, self.writer.kind, manifest, live),
            (_, None) => {
                drop_nulls(doc, manifest);
                Ok(Body::Whole(manifest))
            }
        };
        let draft = body.and_then(|body| self.writer.draft(doc, live, body)).unwrap_or_else(|refusal| {
            // With nothing merged, only what is wrong in any case can be told, unless the server would have gone on.
            let live = live.filter(|_| refusal == Refusal::TooDeep);
            obstacles.push(Obstacle::Refused(refusal));
            Draft::whole(manifest, live)
        });
        (draft, obstacles)
    }
}
