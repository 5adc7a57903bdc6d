//! Between the version in which an object is stored and the one that a request names.

use crdc_document::Id;

use crate::kind::Kind;
use crate::schema::{normalize, prune};
use crate::session::Session;

impl Session {
    /// Turns a stored object into what a request through `kind` sees. It gets the defaults of the stored version only.
    pub fn read_stored(&mut self, kind: &'static Kind, object: Id) {
        if let Some(builtin) = kind.builtin {
            return builtin.read_stored(&mut self.doc, object);
        }
        self.decode_metadata(kind, object);
        // What was admitted once has room for its defaults.
        let _ = normalize(&mut self.doc, object, kind.stored_as.unwrap_or(kind.shape));
        if kind.stored_as.is_some() {
            self.doc.set_string(object, "apiVersion", kind.api_version);
            prune(&mut self.doc, object, kind.shape);
        }
    }

    /// Turns an object of `kind` into what is stored.
    pub fn write_stored(&mut self, kind: &'static Kind, object: Id) {
        if let Some(api_version) = kind.serving.stored_in {
            self.doc.set_string(object, "apiVersion", api_version);
        }
        if let Some(stored) = kind.stored_as {
            prune(&mut self.doc, object, stored);
        }
    }

    /// Turns an object from elsewhere into what a server would send: pruned, defaulted, and in Go's spelling. False if
    /// it does not decode.
    pub fn respell(&mut self, kind: &'static Kind, object: Id) -> bool {
        let is_decoded = self.decode(kind, object).is_allowed();
        if let Some(builtin) = kind.builtin {
            builtin.encode(&mut self.doc, object);
        }
        is_decoded
    }
}
