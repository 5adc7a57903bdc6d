//! Create, replace and patch: core's write path, with the steps between that need the store.

use std::sync::Arc;

use crdc_core::tooling::{Kind, Review, Session};
use crdc_core::write::{Body, Draft, Misfit, Part, Refusal, Writer};
use crdc_core::{Cause, Reason};
use crdc_document::go::text::quote;
use crdc_document::{Document, Id, Numbers, path};
use http::StatusCode;

use super::body::{self, Options, Strictness};
use super::record::{Key, Record, Resource};
use super::route::Verb;
use super::{Ask, Failure, State, definitions, delete, identity, scale, time_in, view};

/// etcd's default for `--max-request-bytes`.
const MOST_STORED_BYTES: usize = 3 << 19;

/// One write in progress.
struct Write<'a> {
    state: &'a mut State,
    session: &'a mut Session,
    ask: Ask<'a>,
    options: Options,
    writer: Writer<'a>,
    /// What is stored under the name in the URL.
    stored: Option<Arc<Record>>,
}

/// What a write comes to.
pub(super) struct Written {
    pub code: StatusCode,
    /// Not in the store after a dry run, nor if the write has let it be deleted.
    pub record: Arc<Record>,
}

impl State {
    pub(super) fn write(&mut self, ask: Ask<'_>) -> Result<(StatusCode, String), Failure> {
        let options = Options::of(ask)?;
        let Written { code, record } = Session::with(|session| {
            let go_type = (ask.part == Part::Scale).then_some(scale::GO_TYPE);
            let body = body::read(session, ask, go_type)?;
            let Ask { kind, part, manager, user, call, .. } = ask;
            let now = &time_in(0);
            let writer = Writer { validator: self.kinds.validator, kind, part, manager, user: Some(user), now };
            let stored = self.store.get(&Key::new(kind, &call.namespace, &call.name));
            Write { state: self, session, ask, options, writer, stored }.run(body)
        })?;
        let json =
            if ask.part == Part::Scale { scale::show(ask.kind, &record) } else { ask.view.show(ask.kind, &record) };
        Ok((code, json?))
    }

    /// The record of an object that is in its stored form. It gets the next version and is stored, unless the run is dry.
    pub(super) fn commit(
        &mut self,
        session: &mut Session,
        key: Key,
        kind: &'static Kind,
        object: Id,
        is_dry_run: bool,
    ) -> Arc<Record> {
        if !is_dry_run {
            session.doc.put_text(object, "metadata.resourceVersion", &(self.store.version() + 1).to_string());
        }
        let mut record = Record::new(key, kind, session.doc.node(object));
        // Reading adds values, which are new nodes, or drops some.
        let sizes = |doc: &Document| (doc.node_count(), doc.extent(object).nodes);
        let as_stored = sizes(&session.doc);
        session.read_stored(kind, object);
        record.is_read_as_stored = sizes(&session.doc) == as_stored;
        let record = Arc::new(record);
        if !is_dry_run {
            self.store.put(record.clone());
        }
        record
    }
}

impl Write<'_> {
    fn run(mut self, body: Body) -> Result<Written, Failure> {
        let Ask { kind, call, .. } = self.ask;
        let live = self.stored.clone().map(|record| view::load(self.session, kind, &record)).transpose()?;
        let mut draft = self.draft(live, body)?;
        let may_create = self.may_create(body);
        let doc = &mut self.session.doc;
        identity::check_place(doc, self.ask, draft.object)?;
        match live {
            Some(live) => identity::check_preconditions(doc, self.ask, draft.object, live)?,
            None if may_create => self.state.introduce(doc, self.ask, draft.object, self.writer.now)?,
            None => return Err(Failure::not_found(kind, &call.name)),
        }
        self.state.warnings.extend(identity::drop_repeated_owners(doc, draft.object));
        self.state.admit(self.ask, doc.node(draft.object), live.is_none())?;
        let review = self.writer.judge(self.session, &mut draft);
        self.state.warnings.extend(review.tolerated().map(|finding| finding.cause.to_string()));
        review.into_result()?;
        if Resource::of(kind) == Resource::SERVICES && self.ask.part == Part::Object {
            self.state.assign_addresses(&mut self.session.doc, kind, draft.object, self.stored.as_deref())?;
        }
        let object = self.writer.complete(self.session, draft);
        if definitions::is_definition(kind) && !self.state.is_installing {
            let doc = &self.session.doc;
            let is_stored = self.state.store.get(&Key::new(kind, "", doc.text_at(object, "metadata.name"))).is_some();
            if !definitions::changes_nothing(doc, object, live, is_stored) {
                return Err(definitions::refusal());
            }
        }
        self.store(object)
    }

    fn may_create(&self, body: Body) -> bool {
        let by_update = self.ask.kind.habits().creates_on_update;
        match (self.ask.part, body) {
            (Part::Scale, _) | (_, Body::Patch(..)) => false,
            (Part::Status, _) => by_update,
            (Part::Object, Body::Apply { .. }) => true,
            (Part::Object, Body::Whole(_)) => self.ask.call.verb == Verb::Create || by_update,
        }
    }

    /// The new object, decoded and with its managers.
    fn draft(&mut self, live: Option<Id>, mut body: Body) -> Result<Draft, Failure> {
        let Ask { kind, call, part, .. } = self.ask;
        if live.is_none() && (call.verb == Verb::Patch || part == Part::Scale) && !self.may_create(body) {
            return Err(Failure::not_found(kind, &call.name));
        }
        let doc = &mut self.session.doc;
        if let Some(live) = live.filter(|_| part == Part::Scale) {
            body = scale::for_object(doc, self.ask, live, body)?;
        }
        match body {
            Body::Whole(object) => identity::check_type(doc, kind, object, live.is_none())?,
            Body::Apply { wanted, .. } => self.check_applied(live, wanted)?,
            Body::Patch(..) => {}
        }
        let mut draft = self.writer.draft(&mut self.session.doc, live, body)?;
        if let Body::Patch(..) = body {
            identity::check_type(&mut self.session.doc, kind, draft.object, false)?;
        }
        let decoding = self.writer.record(self.session, &mut draft)?;
        let strays = strays(&decoding);
        // What is applied to a custom resource is never decoded, so its faults are the verdict's.
        let is_decoded = kind.builtin.is_some() || !matches!(body, Body::Apply { .. });
        let problem = match decoding.errors().next().filter(|_| is_decoded) {
            Some(finding) => finding.cause.to_string(),
            None if self.options.strictness == Strictness::Strict && !strays.is_empty() => {
                format!("strict decoding error: {}", strays.join(", "))
            }
            None => {
                self.state.warnings.extend(strays.into_iter().filter(|_| self.options.strictness == Strictness::Warn));
                return Ok(draft);
            }
        };
        Err(match body {
            Body::Apply { .. } if !decoding.is_allowed() => {
                Failure::internal(format!("failed to convert the new object: {problem}"))
            }
            Body::Patch(..) => Failure::invalid(kind, &call.name, Cause::new("patch", Reason::Invalid, "", &problem)),
            _ => Failure::bad_request(format!(
                "{0} in version {1} cannot be handled as a {0}: {problem}",
                kind.kind,
                quote(kind.version())
            )),
        })
    }

    fn check_applied(&self, live: Option<Id>, wanted: Id) -> Result<(), Failure> {
        let doc = &self.session.doc;
        let sent = [doc.text_at(wanted, "apiVersion"), doc.text_at(wanted, "kind")];
        if sent != [self.ask.kind.api_version, self.ask.kind.kind] {
            return Err(Failure::bad_request(format!("invalid object type: {}, Kind={}", sent[0], sent[1])));
        }
        refuse_misfits(doc, "patch", &self.writer.misfits_in_applied(doc, wanted))?;
        live.map_or(Ok(()), |live| refuse_misfits(doc, "live", &self.writer.misfits_in_live(doc, live)))
    }

    fn store(self, object: Id) -> Result<Written, Failure> {
        let Self { state, session, ask: Ask { kind, call, .. }, options, stored, .. } = self;
        let key = Key::new(kind, &call.namespace, session.doc.text_at(object, "metadata.name"));
        if stored.as_ref().is_some_and(|it| it.is_deleting) && delete::is_released(kind, session.doc.node(object)) {
            if !options.is_dry_run {
                state.store.remove(&key);
            }
            // The answer never passes through the store.
            let mut record = Record::new(key, kind, session.doc.node(object));
            record.is_read_as_stored = true;
            return Ok(Written { code: StatusCode::OK, record: Arc::new(record) });
        }
        kind.write_stored(&mut session.doc, object).map_err(Refusal::from)?;
        let extent = session.doc.extent(object);
        if extent.bytes + extent.nodes > MOST_STORED_BYTES && kind.builtin.is_none() {
            return Err(Failure::internal("etcdserver: request is too large"));
        }
        let Some(stored) = stored else {
            if !session.doc.text_at(object, "metadata.resourceVersion").is_empty() {
                return Err(Failure::internal("resourceVersion should not be set on objects to be created"));
            }
            if state.store.get(&key).is_some() {
                return Err(Failure::already_exists(kind, key.name()));
            }
            return Ok(Written {
                code: StatusCode::CREATED,
                record: state.commit(session, key, kind, object, options.is_dry_run),
            });
        };
        let before = view::parse(session, &stored);
        let is_unchanged = session.doc.node(object).equals(session.doc.node(before), Numbers::ByValue);
        let record = state.commit(session, key, kind, object, options.is_dry_run || is_unchanged);
        Ok(Written { code: StatusCode::OK, record })
    }
}

/// The unknown and the repeated fields of a request.
fn strays(decoding: &Review<'_>) -> Vec<String> {
    let repeated = decoding.document().duplicates().map(|node| ("duplicate", node));
    let unknown = decoding.unknown_fields().map(|unknown| ("unknown", unknown.node));
    repeated.chain(unknown).map(|(what, node)| format!("{what} field {}", quote(&path::dotted(node, None)))).collect()
}

/// `which` object has them.
fn refuse_misfits(doc: &Document, which: &str, misfits: &[Misfit]) -> Result<(), Failure> {
    if misfits.is_empty() {
        return Ok(());
    }
    let listed: Vec<_> =
        misfits.iter().map(|it| format!(".{}: {}", path::dotted(doc.node(it.node), None), it.kind)).collect();
    Err(Failure::internal(format!("failed to create typed {which} object: {}", listed.join("; "))))
}
