//! The webhook that a real server calls, for the kinds that have conversions.

use std::{io, thread};

use crdc_core::Validator;
use crdc_webhook::Webhook;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use crate::port::Port;

/// It serves until it is dropped.
pub(super) struct Converter {
    url: String,
    authority: String,
    _life: oneshot::Sender<()>,
}

impl Converter {
    pub fn start(validator: &'static Validator) -> io::Result<Self> {
        let port = Port::bind(0)?;
        let (life, end) = oneshot::channel();
        let converter = Self { url: port.url()?, authority: port.authority.clone(), _life: life };
        thread::spawn(move || port.serve(Webhook::new(validator), end));
        Ok(converter)
    }

    /// Points a CRD that `validator` converts, or the guard among its policies, to this webhook.
    pub fn adopt(&self, manifest: &mut Value, validator: &Validator) {
        let client = |path| json!({"url": format!("{}/{path}", self.url), "caBundle": self.authority});
        if let Some(guard) = manifest.pointer_mut("/webhooks/0/webhooks/0/clientConfig") {
            *guard = client("validate");
        }
        let mut converted = validator.kinds().filter(|kind| kind.versions().is_some());
        if converted.any(|kind| manifest["metadata"]["name"] == format!("{}.{}", kind.plural, kind.group())) {
            manifest["spec"]["conversion"]["webhook"]["clientConfig"] = client("convert");
        }
    }
}
