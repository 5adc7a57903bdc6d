//! From the bytes of a ConversionReview to its answer.

use crdc_core::Validator;
use crdc_core::answer_json::member;
use crdc_core::tooling::{Audience, Kind, Session};
use crdc_document::{Content, Document, Id, Node, Tag};

use super::envelope::{abridged, parse, type_of};
use super::lanes::{Attempt, Ration};
use super::log::Log;
use super::rejection::{Ground, Rejection};

const API_VERSIONS: [&str; 2] = ["apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1beta1"];

pub(super) struct Converted {
    /// The version that was asked for, if it is known.
    pub kind: Option<&'static Kind>,
    pub objects: usize,
    pub has_failed: bool,
    /// The ConversionReview to send back.
    pub answer: String,
}

/// What every request is converted with.
#[derive(Clone, Copy)]
pub(super) struct Converter<'a> {
    pub validator: &'a Validator,
    pub depth: usize,
    pub log: &'a Log,
}

struct Review {
    uid: String,
    api_version: &'static str,
    desired: String,
    objects: Vec<Id>,
}

impl Converter<'_> {
    pub fn answer(self, session: &mut Session, body: &[u8], ration: Ration) -> Attempt<Converted> {
        let review = Review::open(parse(session, body, self.depth)?)?;
        let doc = &mut session.doc;
        Ok(ration.spend(|| self.convert_all(doc, &review)).map(|objects| self.conclude(doc, &review, objects)))
    }

    fn conclude(self, doc: &Document, review: &Review, objects: Result<String, String>) -> Converted {
        let mut answer = String::new();
        member(&mut answer, r#"{"kind":"ConversionReview","apiVersion":"#, review.api_version);
        member(&mut answer, r#","response":{"uid":"#, &review.uid);
        match &objects {
            Ok(list) => answer.extend([r#","result":{"status":"Success"},"convertedObjects":"#, list, "}}"]),
            Err(message) => {
                self.log.warn("conversion failed", &[("uid", abridged(&review.uid)), ("detail", message)]);
                member(&mut answer, r#","result":{"status":"Failure","message":"#, message);
                answer.push_str("}}}");
            }
        }
        let name = review.objects.first().map_or("", |&first| doc.text_at(first, "kind"));
        let kind = self.validator.find(&review.desired, name);
        Converted { kind, objects: review.objects.len(), has_failed: objects.is_err(), answer }
    }

    /// A list in JSON, or a message that quotes no value.
    fn convert_all(self, doc: &mut Document, review: &Review) -> Result<String, String> {
        let mut list = String::with_capacity(doc.text_end() as usize);
        list.push('[');
        for &object in &review.objects {
            // The request then starts again with more memory, so this is never sent.
            if !doc.fits_allowance(0) {
                break;
            }
            let converted = self.convert(doc, object, abridged(&review.desired)).map_err(|why| {
                let [kind, namespace, name] =
                    ["kind", "metadata.namespace", "metadata.name"].map(|path| abridged(doc.text_at(object, path)));
                format!("{kind} {:?}: {why}", [namespace, name].join("/").trim_start_matches('/'))
            })?;
            list.push_str(if list.len() > 1 { "," } else { "" });
            doc.node(converted).write_json(&mut list);
        }
        Ok(list + "]")
    }

    fn convert(self, doc: &mut Document, object: Id, desired: &str) -> Result<Id, String> {
        let kind = self.validator.relative_of(doc.node(object)).ok_or("the webhook does not know this kind")?;
        let versions = kind.versions().ok_or(Kind::NOT_CONVERTIBLE)?;
        let converted = versions.convert(doc, object, desired, Audience::Server).map_err(|why| why.to_string())?;
        // The server demands it, even for a part of an object that came without.
        if doc.at(converted, "metadata").is_none() {
            let metadata = doc.make(Content::Object);
            doc.set(converted, "metadata", metadata);
        }
        Ok(converted)
    }
}

impl Review {
    fn open(review: Node<'_>) -> Result<Self, Rejection> {
        let malformed = |problem| Ground::Malformed.because(format!("not a valid ConversionReview: {problem}"));
        let api_version = API_VERSIONS.into_iter().find(|known| type_of(review) == Some((known, "ConversionReview")));
        let api_version = api_version
            .ok_or_else(|| malformed("apiVersion must be apiextensions.k8s.io/v1, and kind ConversionReview"))?;
        let field = |name| review.get("request")?.get(name);
        let [Some(uid), Some(desired)] = ["uid", "desiredAPIVersion"].map(|name| field(name)?.as_str()) else {
            return Err(malformed("request.uid and request.desiredAPIVersion must be strings"));
        };
        let objects = field("objects").filter(|list| list.tag() == Tag::List || list.is_null());
        let objects = objects.filter(|list| list.children().all(|object| type_of(object).is_some()));
        let objects = objects.ok_or_else(|| malformed("request.objects must list objects with apiVersion and kind"))?;
        let objects = objects.children().map(Node::id).collect();
        Ok(Self { uid: uid.to_owned(), api_version, desired: desired.to_owned(), objects })
    }
}
