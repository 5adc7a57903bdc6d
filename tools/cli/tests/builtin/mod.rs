//! `crdc validate` on built-in kinds.

use std::fs;
use std::process::Command;

use serde_json::json;

const DEPLOYMENT: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - {name: web, image: web}
";

const CRD: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kite, plural: kites}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, properties: {tails: {type: integer}}}}
";

const KITE: &str = "{apiVersion: example.com/v1, kind: Kite, metadata: {name: red}, tails: two}";

/// Runs `crdc validate` in a folder that holds `files`, and checks its status and some parts of what it prints.
#[track_caller]
fn expect(files: &[(&str, &str)], args: &str, status: i32, parts: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_crdc"));
    let output = command.arg("validate").args(args.split_whitespace()).current_dir(&folder).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{printed}");
    for part in parts {
        assert!(printed.contains(part), "no {part:?} in:\n{printed}");
    }
    printed
}

#[test]
fn a_misspelt_field_and_a_wrong_type_are_errors_at_their_lines() {
    let misspelt = DEPLOYMENT.replace("replicas: 3", "replcas: three");
    let parts = ["web.yaml:5:3: error: Deployment web: spec.replcas: unknown field", "did you mean \"replicas\"?"];
    expect(&[("web.yaml", &misspelt)], ".", 1, &parts);
    let mistyped = DEPLOYMENT.replace("3", "three");
    expect(&[("web.yaml", &mistyped)], ".", 1, &["web.yaml:5:13:", "\"three\": must be an integer"]);
}

#[test]
fn beside_crds_they_are_checked_too() {
    let files = [("crd.yaml", CRD), ("web.yaml", &DEPLOYMENT.replace("3", "-1"))];
    expect(&files, "--crds crd.yaml web.yaml --builtin=false --allow-empty", 0, &["1 skipped"]);
    expect(&files, "--crds crd.yaml web.yaml", 1, &["must be greater than or equal to 0"]);
}

#[test]
fn the_crds_among_the_manifests_are_used() {
    let mixed = format!("{DEPLOYMENT}---\n{CRD}---\n{KITE}");
    let files = [("all.yaml", mixed.as_str()), ("copy.yaml", CRD)];
    expect(&files, ".", 1, &["all.yaml:26:", "Kite red: tails", "3 valid, 1 invalid, 0 errors, 0 skipped"]);
    let broken = format!("{DEPLOYMENT}---\n{}", CRD.replace("integer", "whole"));
    expect(&[("all.yaml", &broken)], ".", 1, &["all.yaml:24:"]);
}

#[test]
fn other_tools_files_are_passed_over() {
    let files = [
        ("web.yaml", DEPLOYMENT),
        ("Chart.yaml", "{apiVersion: v1, name: web, version: 1.0.0}"),
        ("values.yaml", "{kind: DaemonSet, replicas: 2}"),
        ("kubeconfig.yaml", "{apiVersion: v1, kind: Config, clusters: []}"),
        ("skaffold.yaml", "{apiVersion: skaffold/v4, kind: Config, metadata: {name: web}}"),
        ("knative.yaml", "{apiVersion: serving.knative.dev/v1, kind: Service, metadata: {name: web}}"),
    ];
    expect(&files, ".", 0, &["1 valid, 0 invalid, 0 errors, 5 skipped, 0 warnings"]);
}

#[test]
fn a_kind_that_the_release_lacks_is_named_with_what_to_use() {
    for (header, flags, status, part) in [
        ("apiVersion: extensions/v1beta1, kind: Ingress", "--ignore-missing-schemas", 1, "use networking.k8s.io/v1"),
        ("apiVersion: policy/v1beta1, kind: PodSecurityPolicy", "", 1, "in Kubernetes 1.25"),
        ("apiVersion: v1, kind: Deployment", "", 1, "it is served in apps/v1"),
        ("apiVersion: core/v1, kind: Service", "", 1, "it is served in v1"),
        ("apiVersion: v1, kind: Servce", "", 1, "did you mean \"Service\"?"),
        ("apiVersion: v1, kind: Route", "--ignore-missing-schemas", 0, "1 skipped"),
        ("apiVersion: resource.k8s.io/v1beta1, kind: DeviceClass", "", 0, "--openapi"),
        ("kind: Service", "", 1, "did you mean `apiVersion: v1`?"),
    ] {
        let object = format!("{{{header}, metadata: {{name: a}}}}");
        expect(&[("a.yaml", &object), ("web.yaml", DEPLOYMENT)], &format!(". {flags}"), status, &[part]);
    }
}

#[test]
fn a_placeholder_can_be_skipped_while_the_rest_is_checked() {
    let text = DEPLOYMENT.replace("3", "${REPLICAS}");
    expect(&[("web.yaml", &text)], ". --skip-placeholders", 0, &["1 valid"]);
    let text = text.replace("{name: web, image: web}", "{name: web}");
    expect(&[("web.yaml", &text)], ". --skip-placeholders", 1, &["containers[0].image: Required value"]);
}

#[test]
fn a_secret_stays_out_of_the_messages() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, type: kubernetes.io/dockerconfigjson,
                   data: {password: hunter2!}, stringData: {.dockerconfigjson: hunter2}}";
    let printed = expect(&[("a.yaml", secret)], ". --output json", 1, &["base64", "must be a JSON object"]);
    assert!(!printed.contains("hunter2"), "{printed}");
}

#[test]
fn an_update_is_paired_with_its_old_object_in_the_core_group_too() {
    let service = "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}]}}";
    let headless = service.replace("spec: {", "spec: {clusterIP: None, ");
    let files = [("old.yaml", service), ("new.yaml", &headless)];
    expect(&files, "new.yaml --old old.yaml", 1, &["spec.clusterIP: Invalid value: \"None\": field is immutable"]);
}

#[test]
fn a_clusters_own_documents_replace_the_shipped_ones() {
    let named = |name: &str| json!({"$ref": format!("#/components/schemas/{name}")});
    let document = json!({
        "paths": {"/apis/apps/v1/namespaces/{namespace}/deployments/{name}": {"put": {
            "x-kubernetes-group-version-kind": {"group": "apps", "version": "v1", "kind": "Deployment"},
            "responses": {"200": {"content": {"application/json": {"schema": named("io.k8s.api.apps.v1.Deployment")}}}},
        }}},
        "components": {"schemas": {
            "io.k8s.api.apps.v1.Deployment": {"properties": {
                "apiVersion": {"type": "string"}, "kind": {"type": "string"},
                "metadata": {"allOf": [named("Meta")], "default": {}},
                "pace": {"type": "string", "enum": ["Fast", "Slow"]},
            }},
            "Meta": {"properties": {"name": {"type": "string"}}},
        }},
    });
    let object = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: Web}, pace: fast}";
    let files = [("apps.json", &*document.to_string()), ("web.yaml", object)];
    expect(&files, "web.yaml --openapi apps.json", 1, &["did you mean \"Fast\"?", "metadata.name: Invalid value"]);

    for (text, why) in
        [("{\"swagger\": \"2.0\"}", "OpenAPI v2"), ("{\"paths\": {}}", "no OpenAPI v3"), ("a: b", "not JSON")]
    {
        expect(&[("apps.json", text), ("web.yaml", object)], "web.yaml --openapi apps.json", 2, &["apps.json", why]);
    }
}

#[test]
fn defaults_in_an_openapi_document_that_do_not_end_refuse_the_object() {
    let named = |name: &str| json!({"$ref": format!("#/components/schemas/{name}")});
    let defaulting_to = |name: &str| json!({"type": "array", "items": named(name), "default": [{}, {}, {}]});
    let put = json!({
        "x-kubernetes-group-version-kind": {"group": "example.com", "version": "v1", "kind": "Jar"},
        "responses": {"200": {"content": {"application/json": {"schema": named("Jar")}}}},
    });
    let jar = "{apiVersion: example.com/v1, kind: Jar, metadata: {name: a}}";
    for (last, why) in [("Lid0", "holds itself"), ("Nothing", "defaults add more than 3 MiB")] {
        let own = json!({"apiVersion": {}, "kind": {}, "metadata": {"default": {}}, "lids": defaulting_to("Lid0")});
        let mut schemas = json!({"Jar": {"properties": own}});
        for level in 0..20 {
            let next = if level == 19 { last.to_owned() } else { format!("Lid{}", level + 1) };
            let properties = json!({"lids": defaulting_to(&next), "label": {"default": "x".repeat(500)}});
            schemas[format!("Lid{level}")] = json!({"properties": properties});
        }
        let api =
            json!({"paths": {"/apis/example.com/v1/jars/{name}": {"put": put}}, "components": {"schemas": schemas}});
        expect(
            &[("api.json", &api.to_string()), ("jar.yaml", jar)],
            "jar.yaml --openapi api.json",
            1,
            &["jar.yaml:1:", why],
        );
    }
}

#[test]
fn the_deepest_schema_is_walked_without_recursion() {
    let schema = format!("{}{{\"tpye\": 1}}{}", "{\"not\": ".repeat(9000), "}".repeat(9000));
    let crd = format!(
        r#"{{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {{"name": "a"}},
             "spec": {{"versions": [{{"schema": {{"openAPIV3Schema": {schema}}}}}]}}}}"#
    );
    expect(&[("deep.json", &crd)], ".", 1, &["not.tpye: unknown field"]);
}

#[test]
fn a_new_object_is_sent_as_its_way_of_applying_would_send_it() {
    let with = |fields: &str| DEPLOYMENT.replace("image: web", &format!("image: web, {fields}"));
    let unlimited = with("resources: {requests: {cpu: 1}, limits: {cpu: null}}");
    expect(&[("a.yaml", &unlimited)], "a.yaml", 1, &["resources.requests", "say so with `--apply client-side`"]);
    expect(&[("a.yaml", &unlimited)], "a.yaml --apply client-side", 0, &["1 valid"]);
    expect(&[("a.yaml", &unlimited)], "a.yaml --apply server-side", 1, &["resources.requests"]);

    let repeating = with("env: [{name: A, value: a}, {name: A, value: b}]");
    expect(&[("a.yaml", &repeating)], "a.yaml", 0, &["1 valid"]);
    let parts = ["a.yaml:11:", r#"env[1]: server-side apply refuses this: duplicate entries for key [name="A"]"#];
    expect(&[("a.yaml", &repeating)], "a.yaml --apply server-side", 1, &parts);
    expect(&[("a.yaml", &repeating)], "a.yaml --apply server-side --skip-field spec.template", 0, &["1 valid"]);
}

#[test]
fn an_earlier_manifest_leaves_defaults_that_only_client_side_apply_takes_away() {
    let recreating = DEPLOYMENT.replace("replicas: 3", "strategy: {type: Recreate}");
    let files = [("old.yaml", DEPLOYMENT), ("new.yaml", &recreating)];
    expect(&files, "new.yaml --old old.yaml", 0, &["1 valid"]);
    expect(&files, "new.yaml --old old.yaml --apply server-side", 1, &["new.yaml:5:3:", "strategy.rollingUpdate"]);
}

#[test]
fn a_fault_in_what_an_update_leaves_unchanged_keeps_its_place() {
    let mounting = |volume| {
        DEPLOYMENT.replace(
            "image: web}",
            &format!("image: web, volumeMounts: [{{name: a, mountPath: /a}}]}}\n      volumes: [{{name: {volume}}}]"),
        )
    };
    expect(
        &[("old.yaml", &mounting("a")), ("new.yaml", &mounting("b"))],
        "new.yaml --old old.yaml",
        1,
        &["new.yaml:11:55: error"],
    );
}

/// Each expression of a policy, and whether the server compiles it.
const EXPRESSIONS: [(&str, bool); 13] = [
    ("object.spec.replicas <= 5", true),
    ("object.spec.containers.all(each, each.image.startsWith(variables.registry))", true),
    ("authorizer.group('').resource('pods').check('create').allowed()", true),
    ("sets.contains([1], [1]) && type(request.name) == string", true),
    ("object.spec.?paused.optMap(paused, !paused).orValue(true) == true", true),
    ("object.spec.replicas <= ", false),
    ("objet.spec.replicas <= 5", false),
    ("params.most > 5", false),
    ("variables.mirror == ''", false),
    ("object.spec.containers.all(each, every.image != '')", false),
    ("object.spec.paused", false),
    ("'unclosed", false),
    ("'text'", false),
];

fn policy(expression: &str) -> String {
    let rule =
        json!({"apiGroups": ["apps"], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["deployments"]});
    let spec = json!({
        "matchConstraints": {"resourceRules": [rule]},
        "variables": [{"name": "registry", "expression": "'example.com'"}],
        "validations": [{"expression": expression}],
    });
    json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingAdmissionPolicy", "metadata": {"name": "a"}, "spec": spec}).to_string()
}

#[test]
fn an_expression_that_does_not_compile_is_an_error() {
    for (expression, compiles) in EXPRESSIONS {
        let printed = if compiles { "1 valid" } else { "this expression does not compile" };
        expect(&[("a.json", &policy(expression))], "a.json", i32::from(!compiles), &[printed]);
    }
}

#[test]
fn what_is_not_checked_in_a_valid_object_is_named() {
    expect(&[("a.json", &policy("true"))], "a.json", 0, &["functions in this object's CEL are not checked", "1 valid"]);
    let metadata = json!({"name": "a", "annotations": {"scheduler.alpha.kubernetes.io/taints": "[]"}});
    let node = json!({"apiVersion": "v1", "kind": "Node", "metadata": metadata}).to_string();
    expect(&[("a.json", &node)], "a.json", 0, &["the fields in this JSON are not checked", "1 valid"]);
}

#[test]
#[ignore = "starts a real API server"]
fn the_server_compiles_the_same_expressions() {
    let cluster = crdc_testkit::Cluster::start();
    for (expression, compiles) in EXPRESSIONS {
        let url = "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies?dryRun=All";
        let reply = cluster.request("POST", url, &policy(expression));
        assert_eq!(reply.code, if compiles { 201 } else { 422 }, "{expression}: {}", reply.body["message"]);
    }
}
