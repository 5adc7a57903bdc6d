//! The webhook that a real server calls, for the kinds that have conversions.

use std::{io, thread};

use crdc_core::Validator;
use crdc_webhook::Webhook;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use crate::port::Port;

/// It serves until it is dropped.
pub(super) struct Converter {
    validator: &'static Validator,
    url: String,
    authority: String,
    _life: oneshot::Sender<()>,
}

impl Converter {
    pub fn start(validator: &'static Validator) -> io::Result<Self> {
        let port = Port::bind(0)?;
        let (life, end) = oneshot::channel();
        let converter = Self { validator, url: port.url()?, authority: port.authority.clone(), _life: life };
        thread::spawn(move || port.serve(Webhook::new(validator), end));
        Ok(converter)
    }

    /// Points a CRD that it converts, or the guard of one, to this webhook. Returns whether `object` is either.
    pub fn adopt(&self, object: &mut Value) -> bool {
        let name = object["metadata"]["name"].as_str().unwrap_or_default();
        let (crd, place, path) = match object["kind"].as_str() {
            Some("CustomResourceDefinition") => (Some(name), "/spec/conversion/webhook/clientConfig", "convert"),
            _ => (name.strip_prefix("crdc-kept."), "/webhooks/0/clientConfig", "validate"),
        };
        let mut converted = self.validator.kinds().filter(|kind| kind.versions().is_some());
        let is_known = converted.any(|kind| crd == Some(&format!("{}.{}", kind.plural, kind.group())));
        let Some(client) = object.pointer_mut(place).filter(|_| is_known) else { return false };
        *client = json!({"url": format!("{}/{path}", self.url), "caBundle": self.authority});
        true
    }
}
