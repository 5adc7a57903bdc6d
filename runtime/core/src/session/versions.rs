//! The steps of a verdict that look at a kind's other versions.

use crdc_document::Id;

use super::{Session, Subject, submission};
use crate::convert::Versions;
use crate::extensions::{self, Written};
use crate::fault::{Fault, Stage};
use crate::kind::Kind;
use crate::schema::normalize;

impl Session {
    /// What is wrong with a request, for a kind that is made up for it.
    pub(crate) fn faults(&mut self, kind: &Kind, subject: Subject<'_>) -> &[Fault] {
        self.judge(kind, subject);
        self.tally.faults.listed()
    }

    /// The old object as the server would compare it with `new`, if crdc can tell.
    #[inline(never)]
    pub(super) fn read_through(&mut self, kind: &Kind, old: Id, new: Id) -> Option<Id> {
        let version = self.doc.text_at(old, "apiVersion");
        if !version.is_empty() && !kind.can_read(version) {
            let cause = kind.uncompared(version);
            self.tally.warnings.add(self.doc.node(new), Fault::new(Stage::Other, self.doc.node(new), cause));
            return None;
        }
        self.doc.make_root(old);
        self.decode_metadata(kind, old);
        kind.reread(&mut self.doc, old);
        self.tally.clear();
        Some(old)
    }

    /// By the extensions of the other versions, each on the objects as it shows them.
    #[inline(never)]
    pub(super) fn judge_converted(&mut self, kind: &Kind, versions: &Versions, subject: Subject<'_>) {
        for sibling in kind.siblings {
            let Some(version) = sibling.converted_to.and_then(|to| versions.find(to)) else { continue };
            let object = versions.show(&mut self.doc, subject.object, version);
            let old = subject.old.map(|old| versions.show(&mut self.doc, old, version));
            if !old.into_iter().chain([object]).all(|object| normalize(&mut self.doc, object, sibling.shape)) {
                return self.tally.refuse_as_outgrown(self.doc.node(subject.object));
            }
            let converted = submission(&self.doc, kind, Subject { object, old, ..subject });
            extensions::check_version(sibling, Written::Elsewhere, converted, &mut self.tally);
        }
    }
}
