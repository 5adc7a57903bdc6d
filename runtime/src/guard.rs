//! Telling an object's owner that the controller cannot decode it.

use std::fmt;

use kube_client::Client;
use kube_core::{DeserializeGuard, Resource};
use kube_runtime::events::{Event, EventType, Recorder, Reporter};

/// The server refuses an Event with a longer note.
const LONGEST_NOTE: usize = 1024;

/// Opens kube's `DeserializeGuard`, and publishes a warning Event about an object that did not decode.
///
/// A condition would not reach the owner: the server refuses every apply to an object that holds a value of the wrong
/// type, even one to its status. The controller needs `create` and `patch` on `events.events.k8s.io`.
#[derive(Clone)]
pub struct DecodeReporter {
    recorder: Recorder,
}

impl DecodeReporter {
    /// `controller` is the name that the Events carry, such as `site-operator`.
    pub fn new(client: Client, controller: impl Into<Reporter>) -> Self {
        Self { recorder: Recorder::new(client, controller.into()) }
    }

    /// The object, or `None` once an Event with the reason `Undecodable` says what is wrong with it.
    ///
    /// The reconciler can then wait for a change, since only an edit mends the object.
    pub async fn decoded<'a, K: Resource<DynamicType = ()>>(
        &self,
        guard: &'a DeserializeGuard<K>,
    ) -> Result<Option<&'a K>, kube_client::Error> {
        let error = match &guard.0 {
            Ok(object) => return Ok(Some(object)),
            Err(invalid) => &invalid.error,
        };
        let event = Event {
            type_: EventType::Warning,
            reason: "Undecodable".to_owned(),
            note: Some(error[..error.floor_char_boundary(LONGEST_NOTE)].to_owned()),
            action: "Decode".to_owned(),
            secondary: None,
        };
        self.recorder.publish(&event, &guard.object_ref(&())).await?;
        Ok(None)
    }
}

impl fmt::Debug for DecodeReporter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DecodeReporter").finish_non_exhaustive()
    }
}
