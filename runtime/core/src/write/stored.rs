//! Between the version in which an object is stored and the one that a request names.

use crdc_document::{Document, Id};

use crate::convert::{Conversion, Unconvertible};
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
        kind.read_stored(&mut self.doc, object);
    }

    /// Turns an object of any version that `kind` [can read](Kind::can_read) into what a server would send through it.
    pub fn reread(&mut self, kind: &'static Kind, object: Id) {
        self.doc.make_root(object);
        if kind.builtin.is_some() {
            self.doc.set_string(object, "apiVersion", kind.api_version);
            self.respell(kind, object);
        } else {
            self.decode_metadata(kind, object);
            kind.reread(&mut self.doc, object);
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

impl Kind {
    fn read_stored(&self, doc: &mut Document, object: Id) {
        let stored = match self.serving.conversion {
            // Nobody can tell where the stored version's defaults would show.
            Conversion::Elsewhere if self.stored_as.is_some() => return prune(doc, object, self.shape),
            Conversion::Declared(versions) => versions.find(doc.text_at(object, "apiVersion")).map(|it| it.shape),
            _ => self.stored_as,
        };
        // What was admitted once has room for its defaults.
        let _ = normalize(doc, object, stored.unwrap_or(self.shape));
        if let Some(versions) = self.versions()
            && let Some(own) = versions.find(self.api_version).filter(|_| stored.is_some())
        {
            if versions.turn(doc, object, own.api_version).is_err() {
                let shown = versions.show(doc, object, own);
                doc.replace(object, shown);
            }
            return;
        }
        if doc.text_at(object, "apiVersion") != self.api_version {
            doc.set_string(object, "apiVersion", self.api_version);
        }
        if stored.is_some() {
            prune(doc, object, self.shape);
        }
    }

    /// Turns an object of any of its versions into what is stored.
    pub fn write_stored(&self, doc: &mut Document, object: Id) -> Result<(), Unconvertible> {
        match (self.serving.conversion, self.serving.stored_in.zip(self.stored_as)) {
            (Conversion::Declared(versions), _) => versions.turn(doc, object, versions.stored_in().api_version)?,
            (Conversion::None, Some((api_version, stored))) => {
                doc.set_string(object, "apiVersion", api_version);
                prune(doc, object, stored);
            }
            _ => {}
        }
        Ok(())
    }

    /// Stores an object and reads it again. One that cannot be stored is read from the version that it has.
    pub(crate) fn reread(&self, doc: &mut Document, object: Id) {
        let _ = self.write_stored(doc, object);
        self.read_stored(doc, object);
    }
}
