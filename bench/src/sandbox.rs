//! The sandbox beside etcd and kube-apiserver, in CPU time, on the suite's commonest kind.

use std::io::Read;
use std::time::Instant;
use std::{env, fs};

use crdc_control_plane::http::{Method, Request};
use crdc_control_plane::{ControlPlane, wait_until};
use crdc_sandbox::Server;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::cold::files;
use crate::measure::{Comparison, Row};
use crate::suite::Suite;

const OBJECTS: usize = 300;
const ROUNDS: usize = 5;
const CROWD: usize = 100_000;
/// The unit of `/proc/PID/stat`.
const MICROS_IN_A_TICK: f64 = 10_000.0;

const SANDBOX: &str = "crdc";
const CROWDED: &str = "crdc, with 100,000 objects";
const REAL: &str = "etcd and kube-apiserver";

/// Makes the requests, each about an object with a number for its name.
struct Script {
    collection: String,
    objects: Vec<Value>,
}

/// Empty unless `KUBEBUILDER_ASSETS` has the peer.
pub fn compare(suite: &Suite) -> Vec<Comparison> {
    if env::var_os("KUBEBUILDER_ASSETS").is_none() {
        eprintln!("note: KUBEBUILDER_ASSETS is not set, so the sandbox is not measured");
        return Vec::new();
    }
    let (script, crd) = Script::of(suite);
    let first = script.create(0);
    // What the servers of one validator share is linked only once, so this can be measured only once.
    let started = Instant::now();
    let server = Server::new(suite.compiled.validator, Default::default(), Vec::new());
    assert!(server.handle(&first.clone().map(Into::into)).status().is_success());
    let our_start = started.elapsed().as_secs_f64() * 1e6;

    let plane = ControlPlane::start(&[]).unwrap();
    let crds = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
    assert!(send(&plane, &request(Method::POST, crds, "application/json", &crd)));
    wait_until("the first object is stored", || send(&plane, &first).then_some(())).unwrap();
    let their_start = cpu_micros(&plane);

    let crowded = Server::new(suite.compiled.validator, Default::default(), Vec::new());
    for number in 0..CROWD {
        crowded.handle(&script.create(CROWD + number).map(Into::into));
    }
    let compared = |measure, objects, rows| Comparison { suite: suite.name.clone(), measure, objects, rows };
    let rows = || [SANDBOX, CROWDED, REAL].map(|name| Row::new(name, Some(OBJECTS)));
    let mut measures = [(Script::create as fn(&Script, usize) -> _, rows()), (Script::apply, rows())];
    for round in 0..ROUNDS {
        for (make, [empty, full, real]) in &mut measures {
            let requests: Vec<_> = (1..=OBJECTS).map(|number| make(&script, round * OBJECTS + number)).collect();
            time_sandbox(empty, &server, &requests);
            time_sandbox(full, &crowded, &requests);
            let before = cpu_micros(&plane);
            let agreed = requests.iter().filter(|request| send(&plane, request)).count();
            note(real, cpu_micros(&plane) - before, agreed);
        }
    }
    let [(_, creates), (_, applies)] = measures;
    let starts =
        [(SANDBOX, our_start), (REAL, their_start)].map(|(name, micros)| Row { micros, ..Row::new(name, None) });
    vec![
        compared("CPU time from nothing to the first stored object", 1, starts.into()),
        compared("CPU time for a create", OBJECTS, creates.into()),
        compared("CPU time for an apply by a second manager", OBJECTS, applies.into()),
    ]
}

/// It works on the caller's thread alone, so the clock shows its CPU time.
fn time_sandbox(row: &mut Row, server: &Server, requests: &[Request<Vec<u8>>]) {
    let requests: Vec<_> = requests.iter().map(|request| request.clone().map(Into::into)).collect();
    let started = Instant::now();
    let agreed = requests.iter().filter(|request| server.handle(request).status().is_success()).count();
    note(row, started.elapsed().as_secs_f64() * 1e6, agreed);
}

fn note(row: &mut Row, micros: f64, agreed: usize) {
    row.micros = row.micros.min(micros / OBJECTS as f64);
    row.agreed = row.agreed.min(Some(agreed));
}

fn send(plane: &ControlPlane, request: &Request<Vec<u8>>) -> bool {
    let (head, body) = request.clone().into_parts();
    let mut response = plane.send(Request::from_parts(head, &body[..])).unwrap();
    response.body_mut().read_to_end(&mut Vec::new()).unwrap();
    response.status().is_success()
}

fn cpu_micros(plane: &ControlPlane) -> f64 {
    let ticks = |id| {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).expect("this measure needs Linux");
        let after_name = stat.rsplit_once(')').unwrap().1.split_whitespace();
        after_name.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
    };
    plane.process_ids().map(ticks).sum::<f64>() * MICROS_IN_A_TICK
}

fn request(method: Method, url: &str, content_type: &str, body: &Value) -> Request<Vec<u8>> {
    let request = Request::builder().method(method).uri(url).header("Content-Type", content_type);
    request.body(body.to_string().into()).unwrap()
}

impl Script {
    /// With the CRD of its kind.
    fn of(suite: &Suite) -> (Self, Value) {
        let validator = suite.compiled.validator;
        let is_clean = |json: &[u8]| validator.review(crdc_runtime::Request::create(json)).warnings.is_empty();
        // An apply refuses what a create only prunes.
        let clean =
            suite.admitted.iter().filter(|case| is_clean(&case.json) && !case.value.to_string().contains("null"));
        let clean: Vec<_> = clean.collect();
        let of_schema = |schema| clean.iter().filter(move |case| case.schema == schema);
        let commonest = (0..suite.schemas.len()).max_by_key(|&schema| of_schema(schema).count()).unwrap();
        let objects: Vec<_> = of_schema(commonest).map(|case| case.value.clone()).collect();
        let [api_version, kind] = ["apiVersion", "kind"].map(|field| objects[0][field].as_str().unwrap());
        let kind = validator.find(api_version, kind).unwrap();
        let scope = if kind.namespaced { "/namespaces/default" } else { "" };
        let collection = format!("/apis/{api_version}{scope}/{}", kind.plural);

        let name = format!("{}.{}", kind.plural, kind.group());
        let texts: Vec<_> = files(&suite.crds()).iter().filter_map(|file| fs::read_to_string(file).ok()).collect();
        let documents =
            texts.iter().filter(|text| text.contains(&name)).flat_map(|text| serde_yaml::Deserializer::from_str(text));
        let mut documents = documents.map_while(|document| Value::deserialize(document).ok());
        let mut crd = documents.find(|crd| crd["metadata"]["name"] == name).unwrap();
        crd["spec"]["conversion"] = json!({"strategy": "None"});
        (Self { collection, objects }, crd)
    }

    fn object(&self, number: usize) -> Value {
        let mut object = self.objects[number % self.objects.len()].clone();
        object["metadata"] = json!({"name": format!("n{number}")});
        object
    }

    fn create(&self, number: usize) -> Request<Vec<u8>> {
        request(
            Method::POST,
            &format!("{}?fieldManager=one", self.collection),
            "application/json",
            &self.object(number),
        )
    }

    /// The whole object again, with a label.
    fn apply(&self, number: usize) -> Request<Vec<u8>> {
        let mut object = self.object(number);
        object["metadata"]["labels"] = json!({"seen": "yes"});
        let url = format!("{}/n{number}?fieldManager=two&force=true", self.collection);
        request(Method::PATCH, &url, "application/apply-patch+yaml", &object)
    }
}
