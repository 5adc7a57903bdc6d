//! A real control plane behind a sandbox.
//!
//! Tokio does not advance a paused clock while a blocking task runs. So all that waits for the real server is one.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use crdc_control_plane::{ControlPlane, wait_until};
use crdc_core::Validator;
use futures_util::{StreamExt, stream};
use http::{Method, Request, Response, StatusCode};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;

use super::converter::Converter;
use super::request;
use crate::server::route::{Call, Route};
use crate::server::services::SERVICE_RANGE;
use crate::server::{Failure, Payload, Verb};

/// The admission plugins that change objects, or need controllers. The server in memory has none of them either.
const PLUGINS_OFF: &str = "--disable-admission-plugins=DefaultIngressClass,DefaultStorageClass,\
    DefaultTolerationSeconds,PersistentVolumeClaimResize,Priority,RuntimeClass,ServiceAccount,\
    StorageObjectInUseProtection,TaintNodesByCondition";

/// How long the events of a write may take to arrive, and how long the garbage collector may take.
const FOR_EVENTS: Duration = Duration::from_millis(400);
const FOR_COLLECTOR: Duration = Duration::from_millis(1500);
/// The controller leaves a namespace alone for the first five seconds of its deletion.
const FOR_NAMESPACES: Duration = Duration::from_secs(12);
/// The server looks for new policies once a second.
const FOR_POLICIES: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(super) struct Cluster {
    plane: Arc<ControlPlane>,
    converter: Arc<Converter>,
}

impl Cluster {
    pub fn start(validator: &'static Validator) -> io::Result<Self> {
        if validator.manifests().is_empty() && validator.kinds().any(|kind| kind.builtin.is_none()) {
            return Err(io::Error::other("this validator was generated without types, so it has no CRDs to install"));
        }
        let range = format!("--service-cluster-ip-range={SERVICE_RANGE}");
        let mut plane = ControlPlane::start(&[&range, PLUGINS_OFF, "--allow-privileged"])?;
        let converter = Converter::start(validator)?;
        for json in validator.manifests() {
            install(&plane, &converter, serde_json::from_str(json)?)?;
        }
        let installed = Instant::now();
        match plane.start_collector() {
            Ok(()) => wait_for_collector(&plane)?,
            Err(error) => eprintln!("crdc-sandbox: no garbage is collected, and no namespace is deleted: {error}"),
        }
        std::thread::sleep(FOR_POLICIES.saturating_sub(installed.elapsed()));
        Ok(Self { plane: Arc::new(plane), converter: Arc::new(converter) })
    }

    pub async fn send(&self, request: Request<Bytes>) -> Response<Payload> {
        let cluster = self.clone();
        let sent = spawn_blocking(move || cluster.send_blocking(&request)).await;
        sent.unwrap_or_else(|error| Failure::internal(error.to_string()).into_response())
    }

    pub fn send_blocking(&self, request: &Request<Bytes>) -> Response<Payload> {
        let unreachable = |error| Failure::internal(format!("the real server did not answer: {error}")).into_response();
        exchange(&self.plane, self.adopted(request).as_ref().unwrap_or(request)).unwrap_or_else(unreachable)
    }

    /// An operator that installs its CRD again must not take it from this webhook.
    fn adopted(&self, request: &Request<Bytes>) -> Option<Request<Bytes>> {
        let mut object = serde_json::from_slice(request.body()).ok()?;
        self.converter.adopt(&mut object).then(|| request.clone().map(|_| object.to_string().into()))
    }

    /// For as long as what follows from a request with this verb may take.
    pub fn hold_clock(&self, verb: Verb) {
        let deletes = matches!(verb, Verb::Delete | Verb::DeleteCollection);
        spawn_blocking(move || std::thread::sleep(if deletes { FOR_COLLECTOR } else { FOR_EVENTS }));
    }

    /// Waits while a namespace is being deleted, unless something keeps it.
    pub async fn await_namespaces(&self) {
        let plane = self.plane.clone();
        let _ = spawn_blocking(move || {
            let started = Instant::now();
            wait_until("no namespace is being deleted", || {
                let (_, list) =
                    call(&plane, Method::GET, "/api/v1/namespaces?fieldSelector=status.phase=Terminating", None)
                        .ok()?;
                (list["items"].as_array()?.is_empty() || started.elapsed() > FOR_NAMESPACES).then_some(())
            })
        })
        .await;
    }
}

fn exchange(plane: &ControlPlane, request: &Request<Bytes>) -> io::Result<Response<Payload>> {
    let (head, body) = request.clone().into_parts();
    let (head, mut reader) = plane.send(Request::from_parts(head, &body[..]))?.into_parts();
    let route = Route::of(request.method(), request.uri());
    if head.status.is_success() && matches!(route, Ok(Route::Objects(Call { verb: Verb::Watch, .. }))) {
        return Ok(Response::from_parts(head, events_from(reader)));
    }
    let mut whole = Vec::new();
    reader.read_to_end(&mut whole)?;
    Ok(Response::from_parts(head, Payload::Whole(whole.into())))
}

/// The thread ends with the watch, or with the server.
fn events_from(reader: impl Read + Send + 'static) -> Payload {
    let (sender, mut receiver) = mpsc::unbounded_channel();
    std::thread::spawn(move || {
        BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(Bytes::from(line + "\n")))
    });
    Payload::Events(stream::poll_fn(move |context| receiver.poll_recv(context)).boxed())
}

fn call(plane: &ControlPlane, method: Method, path: &str, body: Option<&Value>) -> io::Result<(StatusCode, Value)> {
    let body = body.map(Value::to_string).unwrap_or_default();
    let response = exchange(plane, &request(method, path, "application/json", body))?;
    let Payload::Whole(json) = response.body() else { return Err(io::Error::other("the answer is a watch")) };
    Ok((response.status(), serde_json::from_slice(json)?))
}

fn create(plane: &ControlPlane, collection: &str, object: &Value) -> io::Result<()> {
    match call(plane, Method::POST, collection, Some(object))? {
        (StatusCode::CREATED, _) => Ok(()),
        (_, status) => {
            Err(io::Error::other(format!("the server refused {}: {}", object["metadata"]["name"], status["message"])))
        }
    }
}

/// A CRD, or the policies of one.
fn install(plane: &ControlPlane, converter: &Converter, mut manifest: Value) -> io::Result<()> {
    const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
    converter.adopt(&mut manifest);
    let Some(name) = manifest["metadata"]["name"].as_str() else {
        for (list, plural) in [
            ("policies", "validatingadmissionpolicies"),
            ("bindings", "validatingadmissionpolicybindings"),
            ("webhooks", "validatingwebhookconfigurations"),
        ] {
            for mut object in manifest[list].as_array().cloned().unwrap_or_default() {
                converter.adopt(&mut object);
                create(plane, &format!("/apis/admissionregistration.k8s.io/v1/{plural}"), &object)?;
            }
        }
        return Ok(());
    };
    create(plane, CRDS, &manifest)?;
    wait_until(&format!("{name} is established"), || {
        let (_, crd) = call(plane, Method::GET, &format!("{CRDS}/{name}"), None).ok()?;
        crd["status"]["conditions"]
            .as_array()?
            .iter()
            .find(|it| it["type"] == "Established" && it["status"] == "True")
            .map(drop)
    })
}

/// It is at work once it has taken an object whose owner never was.
fn wait_for_collector(plane: &ControlPlane) -> io::Result<()> {
    const CONFIG_MAPS: &str = "/api/v1/namespaces/kube-system/configmaps";
    let owner = json!({"apiVersion": "v1", "kind": "ConfigMap", "name": "nobody", "uid": "none"});
    create(plane, CONFIG_MAPS, &json!({"metadata": {"name": "garbage", "ownerReferences": [owner]}}))?;
    wait_until("garbage is collected", || {
        let (code, _) = call(plane, Method::GET, &format!("{CONFIG_MAPS}/garbage"), None).ok()?;
        (code == StatusCode::NOT_FOUND).then_some(())
    })
}
