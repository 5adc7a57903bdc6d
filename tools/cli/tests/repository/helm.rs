//! Charts among the manifests.

use super::checkout::{Repository, run, shed};

const BY_CAPABILITY: &str = r#"
apiVersion: apiregistration.k8s.io/{{ if .Capabilities.APIVersions.Has "apiregistration.k8s.io/v1" }}v1{{ else }}v1beta1{{ end }}
kind: APIService
metadata: {name: v1.a.example.com}
spec: {group: a.example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1}
"#;

fn with_chart() -> Repository {
    Repository::new(&[
        ("m/chart/Chart.yaml", "{apiVersion: v2, name: garden, version: 1.0.0}"),
        ("m/chart/values.yaml", "size: 9\n"),
        ("m/chart/templates/shed.yaml", &shed("{{ .Release.Name }}", &["size: {{ .Values.size }}"])),
        ("m/chart/templates/service.yaml", BY_CAPABILITY),
        ("m/chart/files/loaded.yaml", &shed("{{ .name }}", &["size: 1"])),
        ("m/templates/plain.yaml", &shed("plain", &["size: 1"])),
    ])
}

#[test]
fn templates_are_skipped_and_named() {
    let repository = with_chart();
    repository.validate("m").expect(0, &["1 valid", "skipped 3 templates of Helm's; --enable-helm"]);
    repository.validate("m/chart/templates/shed.yaml --allow-empty").expect(0, &["skipped 1 template"]);
    run(repository.command("validate --enable-helm m").env("PATH", ""), "").expect(2, &["cannot run `helm`"]);
}

#[test]
#[ignore = "needs helm"]
fn a_chart_is_rendered_for_the_release_and_a_fault_names_its_template() {
    let repository = with_chart();
    let fault = "m/chart/templates/shed.yaml: error: Shed release-name: spec.size";
    repository.validate("--enable-helm m").expect(1, &[fault, "2 valid, 1 invalid, 0 errors"]);
    repository.write("m/chart/templates/shed.yaml", "{{ required \"name a plot\" .Values.plot }}");
    repository.validate("--enable-helm m").expect(1, &["m/chart/Chart.yaml: error:", "name a plot"]);
}
