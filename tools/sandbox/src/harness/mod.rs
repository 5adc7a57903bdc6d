//! The sandbox as a test holds it. An operator's requests pass the `faults` and the `journal` on their way to a `backend`.

mod backend;
mod converter;
mod error;
mod faults;
mod journal;
mod real;
mod role;
mod samples;
mod seeds;
mod settle;

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use backend::Backend;
use bytes::Bytes;
use crdc_core::Validator;
pub use error::Error;
use faults::{Fault, Faults};
use http::header::CONTENT_TYPE;
use http::{Method, Response};
use journal::Journal;
pub use journal::Request;
use k8s_openapi::api::rbac::v1::{ClusterRole, Role};
use kube_client::core::ObjectList;
use kube_client::{Client, Resource};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
pub use seeds::{Seeds, seeds};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::Notify;

use crate::server::discovery::root_of;
use crate::server::route::Route;
use crate::server::{Kinds, Payload};

const DEFAULT_NAMESPACE: &str = crdc_core::tooling::DEFAULT_NAMESPACE;

/// The field manager of [`Sandbox::apply`].
const TEST_MANAGER: &str = "test";

/// A cluster with nothing in it but its first namespaces, for one test.
///
/// Its methods act as the test: they meet no fault, and are not among the [requests](Sandbox::requests). Where a kind
/// has no namespaces, the `namespace` that they are given does not count.
pub struct Sandbox {
    shared: Arc<Shared>,
    /// Without the built-in kinds.
    validator: &'static Validator,
    kinds: &'static Kinds,
}

/// What the clients share with their sandbox.
struct Shared {
    backend: Backend,
    journal: Mutex<Journal>,
    faults: Arc<Mutex<Faults>>,
    /// An operator's request was answered.
    answered: Notify,
}

impl Sandbox {
    /// Serves the kinds of `validator`, and Kubernetes' own. With `CRDC_SANDBOX=real` in the environment it is
    /// [real](Sandbox::real), and otherwise [in memory](Sandbox::in_memory).
    ///
    /// # Panics
    ///
    /// If that variable has another value, or a real control plane does not start.
    pub fn new(validator: &'static Validator) -> Self {
        if backend::is_switched_to_real() {
            return Self::real(validator).unwrap_or_else(|error| panic!("CRDC_SANDBOX=real: {error}"));
        }
        Self::in_memory(validator)
    }

    /// One that starts no program, whatever the environment says.
    pub fn in_memory(validator: &'static Validator) -> Self {
        Self::on(Backend::in_memory(validator), validator)
    }

    /// Starts etcd and kube-apiserver from the folder `KUBEBUILDER_ASSETS`, and installs the CRDs with their policies.
    /// Garbage is collected if the folder has kube-controller-manager too.
    ///
    /// # Errors
    ///
    /// If a program does not start, or the server refuses a CRD.
    pub fn real(validator: &'static Validator) -> Result<Self, Error> {
        Ok(Self::on(Backend::Real(real::Cluster::start(validator).map_err(Error::Io)?), validator))
    }

    fn on(backend: Backend, validator: &'static Validator) -> Self {
        let shared = Shared { backend, journal: Mutex::default(), faults: Arc::default(), answered: Notify::new() };
        Self { shared: Arc::new(shared), validator, kinds: Kinds::of(validator, backend::release_of(validator)) }
    }

    /// Makes some of the operator's requests go wrong, as `seed` decides: a write fails before or after it takes
    /// effect, a write meets a conflict, a watch lags, or a watch misses events and expires.
    #[must_use]
    pub fn with_faults(self, seed: u64) -> Self {
        *locked(&self.shared.faults) = Faults::seeded(seed);
        self
    }

    /// A client for the operator. Call it within a Tokio runtime.
    pub fn client(&self) -> Client {
        self.client_that(Shared::serve_operator)
    }

    /// A client for the test itself, for what the other methods do not do.
    pub fn test_client(&self) -> Client {
        self.client_that(|shared, request| async move { shared.backend.send(request).await })
    }

    fn client_that<F>(&self, serve: fn(Arc<Shared>, http::Request<Bytes>) -> F) -> Client
    where
        F: Future<Output = Response<Payload>> + Send + 'static,
    {
        let shared = self.shared.clone();
        let service = tower::service_fn(move |request: http::Request<kube_client::client::Body>| {
            let shared = shared.clone();
            async move {
                let (head, body) = request.into_parts();
                let request = http::Request::from_parts(head, body.collect_bytes().await.unwrap_or_default());
                Ok::<_, Infallible>(serve(shared, request).await.map(Payload::into_body))
            }
        });
        Client::new(service, DEFAULT_NAMESPACE)
    }

    /// Applies a struct, a twin or JSON server-side, with force. Without a namespace it goes to `default`.
    ///
    /// # Errors
    ///
    /// If the server refuses it.
    pub async fn apply(&self, object: &impl Serialize) -> Result<(), Error> {
        self.apply_to(object, "").await
    }

    /// The same, to its status, as another controller or a kubelet would.
    ///
    /// # Errors
    ///
    /// If the server refuses it.
    pub async fn apply_status(&self, object: &impl Serialize) -> Result<(), Error> {
        self.apply_to(object, "/status").await
    }

    async fn apply_to(&self, object: &impl Serialize, subresource: &str) -> Result<(), Error> {
        let mut object = serde_json::to_value(object).map_err(Error::Json)?;
        // An object that was read back would be refused for these.
        if let Some(metadata) = object["metadata"].as_object_mut() {
            metadata.retain(|name, _| name != "managedFields" && name != "resourceVersion");
        }
        let text = |pointer| object.pointer(pointer).and_then(|value| value.as_str()).unwrap_or_default();
        let namespace = Some(text("/metadata/namespace")).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_NAMESPACE);
        let path = self.path(text("/apiVersion"), text("/kind"), namespace, Some(text("/metadata/name")))?;
        let url = format!("{path}{subresource}?fieldManager={TEST_MANAGER}&force=true&fieldValidation=Strict");
        let request = request(Method::PATCH, &url, "application/apply-patch+yaml", object.to_string());
        error::body_of(self.shared.backend.send(request).await).map(drop)
    }

    /// Deletes an object, and leaves its dependents to the garbage collector.
    ///
    /// # Errors
    ///
    /// If it is not there.
    pub async fn delete<K: Resource<DynamicType = ()>>(&self, namespace: &str, name: &str) -> Result<(), Error> {
        let url = self.path_of::<K>(namespace, Some(name))? + "?propagationPolicy=Background";
        error::body_of(self.shared.backend.send(request(Method::DELETE, &url, "application/json", "")).await).map(drop)
    }

    /// The object as it is stored.
    ///
    /// # Errors
    ///
    /// If it is not there.
    pub fn get<K: Resource<DynamicType = ()> + DeserializeOwned>(
        &self,
        namespace: &str,
        name: &str,
    ) -> Result<K, Error> {
        self.read(&self.path_of::<K>(namespace, Some(name))?)
    }

    /// The objects of a kind in a namespace, by their names.
    ///
    /// # Errors
    ///
    /// If the kind is not served.
    pub fn list<K: Resource<DynamicType = ()> + DeserializeOwned + Clone>(
        &self,
        namespace: &str,
    ) -> Result<Vec<K>, Error> {
        Ok(self.read::<ObjectList<K>>(&self.path_of::<K>(namespace, None)?)?.items)
    }

    fn read<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        let response = self.shared.backend.send_blocking(&request(Method::GET, path, "application/json", ""));
        serde_json::from_slice(&error::body_of(response)?).map_err(Error::Json)
    }

    fn path_of<K: Resource<DynamicType = ()>>(&self, namespace: &str, name: Option<&str>) -> Result<String, Error> {
        self.path(&K::api_version(&()), &K::kind(&()), namespace, name)
    }

    fn path(&self, api_version: &str, kind: &str, namespace: &str, name: Option<&str>) -> Result<String, Error> {
        let unknown = || Error::Usage(format!("the sandbox has no kind {kind:?} in {api_version:?}"));
        let kind = self.kinds.validator.find(api_version, kind).ok_or_else(unknown)?;
        let escaped = |text| utf8_percent_encode(text, NON_ALPHANUMERIC);
        let scope = if kind.namespaced { format!("/namespaces/{}", escaped(namespace)) } else { String::new() };
        let collection = format!("/{}{scope}/{}", root_of(kind), kind.plural);
        match name {
            None => Ok(collection),
            Some("") => Err(Error::Usage(format!("the {} has no name", kind.kind))),
            Some(name) => Ok(format!("{collection}/{}", escaped(name))),
        }
    }

    /// Runs until the operator has changed nothing for ten minutes. It pauses Tokio's clock, so that takes no time.
    ///
    /// Events and Leases do not count as changes, but a write that is refused does.
    ///
    /// # Errors
    ///
    /// If the operator never stops, with the requests that repeat. If it has asked for what the sandbox does not model.
    /// If the runtime has several threads, since then its clock cannot be paused.
    pub async fn settle(&self) -> Result<(), Error> {
        let outcome = settle::until_quiet(&self.shared).await;
        locked(&self.shared.faults).allow_more();
        outcome
    }

    /// What the operator has asked about objects so far, in order.
    pub fn requests(&self) -> Vec<Request> {
        locked(&self.shared.journal).requests().cloned().collect()
    }

    /// The least ClusterRole that allows those requests.
    pub fn cluster_role(&self, name: &str) -> ClusterRole {
        role::cluster_role(name, &self.requests())
    }

    /// The least Role that allows them, for an operator that stays within one namespace.
    ///
    /// # Errors
    ///
    /// If one of them was not within `namespace`.
    pub fn role(&self, namespace: &str, name: &str) -> Result<Role, Error> {
        role::role(namespace, name, &self.requests())
    }

    /// What has been made to go wrong so far, as a sentence each.
    pub fn faults(&self) -> Vec<String> {
        locked(&self.shared.faults).dealt.clone()
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprint!("{}", locked(&self.shared.faults).report());
        }
    }
}

impl Shared {
    async fn serve_operator(self: Arc<Self>, request: http::Request<Bytes>) -> Response<Payload> {
        // A real request takes time, in which other tasks run.
        tokio::task::yield_now().await;
        let Ok(Route::Objects(call)) = Route::of(request.method(), request.uri()) else {
            return self.backend.send(request).await;
        };
        let fault = locked(&self.faults).for_request(&call, request.body());
        let mut response = match fault {
            Some(fault @ (Fault::Failure | Fault::Conflict)) => fault.response(),
            _ => self.backend.send(request).await,
        };
        let status = response.status();
        let is_activity = locked(&self.journal).note(&call, &response);
        if is_activity {
            self.backend.await_consequences(call.verb);
        }
        if let Some(fault @ Fault::LostAnswer) = fault {
            response = fault.response();
        }
        self.answered.notify_one();
        response.map(|payload| match payload {
            Payload::Events(events) if status.is_success() => {
                Payload::Events(faults::in_watch(&self.faults, &call, events))
            }
            payload => payload,
        })
    }
}

fn request(method: Method, url: &str, content_type: &'static str, body: impl Into<Bytes>) -> http::Request<Bytes> {
    let request = http::Request::builder().method(method).uri(url).header(CONTENT_TYPE, content_type);
    request.body(body.into()).expect("what the URL holds is escaped")
}

/// A panic elsewhere must not hide the one that failed the test.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
