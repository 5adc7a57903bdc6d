//! Following Flux's Kustomizations. The expected answers are model-labelled from kustomize-controller's source.

use super::checkout::{FORMATS, Repository, run, shed};

const TOO_BIG: &str = "less than or equal to 5";

/// `spec` holds more fields, each on a line of its own from the seventh.
pub fn kustomization(name: &str, path: &str, spec: &[&str]) -> String {
    let head = format!("apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {{name: {name}}}");
    let source = "sourceRef: {kind: GitRepository, name: garden}";
    format!("{head}\nspec:\n  path: {path}\n  {source}\n  {}\n", spec.join("\n  "))
}

fn with_size(name: &str, path: &str, size: u8) -> String {
    kustomization(name, path, &[&format!("postBuild: {{substitute: {{SIZE: '{size}'}}}}")])
}

fn sized_shed() -> String {
    shed("a", &["size: ${SIZE}"])
}

#[test]
fn each_kustomization_has_its_own_variables() {
    let repository = Repository::new(&[
        ("clusters/small/apps.yaml", &with_size("small", "./apps", 1)),
        ("clusters/big/apps.yaml", &with_size("big", "./apps", 9)),
        ("apps/shed.yaml", &sized_shed()),
    ]);
    let fault = ["./apps/shed.yaml:6:9: error:", TOO_BIG, "in the Flux Kustomization big", "1 invalid"];
    repository.validate(".").expect(1, &fault);
    repository.validate("apps --set-from clusters/big/apps.yaml --set-from clusters/small/apps.yaml").expect(1, &[]);
    repository.validate(". --set SIZE=2").expect(0, &[]);
    repository.validate("clusters --allow-empty").expect(0, &["2 Flux Kustomizations: not followed"]);
}

#[test]
fn a_variable_with_no_value_is_an_error_unless_its_source_is_out_of_sight() {
    let from = "postBuild: {substituteFrom: [{kind: ConfigMap, name: settings}]}";
    let repository = Repository::new(&[
        ("cluster/apps.yaml", &kustomization("apps", "./apps", &[from])),
        ("cluster/base.yaml", &kustomization("base", "./base", &[])),
        ("apps/shed.yaml", &sized_shed()),
        ("base/shed.yaml", &shed("b", &["size: 1"])),
    ]);
    repository.validate(".").expect(0, &["1 Flux Kustomization: values not checked", "files: apps"]);
    let settings =
        |data| format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: settings}}, data: {{{data}}}}}");
    for (data, status, expected) in [
        ("SIZE: '1'", 0, "0 invalid"),
        ("SIZE: '9'", 1, TOO_BIG),
        ("SZIE: '1'", 1, "the variable SIZE has no value"),
        ("SIZE: 'ENC[AES256_GCM,data:x]'", 0, "values not checked"),
    ] {
        repository.write("base/settings.yaml", &settings(data));
        repository.validate(".").expect(status, &[expected]);
    }
}

#[test]
fn without_any_variable_nothing_is_filled_in() {
    let repository = Repository::new(&[("apps/shed.yaml", &shed("a", &["size: 1", "note: echo ${HOME}"]))]);
    for (post_build, status) in [("{}", 0), ("{substituteStrategy: Always}", 1), ("{substitute: {A: b}}", 1)] {
        repository.write("apps.yaml", &kustomization("apps", "./apps", &[&format!("postBuild: {post_build}")]));
        repository.validate(".").expect(status, &[]);
    }
}

#[test]
fn objects_are_applied_server_side_and_decrypted_if_there_is_a_key() {
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, image: i, env: [{name: A}, {name: A}]}]}}";
    let repository = Repository::new(&[("apps.yaml", &kustomization("apps", "./apps", &[])), ("apps/a.yaml", pod)]);
    repository.validate(".").expect(1, &["duplicate"]);
    repository.validate(". --apply client-side").expect(0, &[]);

    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {a: 'ENC[x]'}, sops: {version: '3'}}";
    repository.write("apps/a.yaml", secret);
    repository.validate(".").expect(1, &[]);
    repository.write("apps.yaml", &kustomization("apps", "./apps", &["decryption: {provider: sops}"]));
    repository.validate(".").expect(0, &[]);
}

#[test]
fn the_path_of_another_repository_is_not_taken_for_ours() {
    let theirs = |name, path| with_size(name, path, 9).replace("name: garden", "name: theirs");
    let repository = Repository::new(&[
        ("all.yaml", &[theirs("a", "./apps"), theirs("b", "./deploy"), with_size("c", "./apps", 1)].join("---\n")),
        ("apps/shed.yaml", &sized_shed()),
    ]);
    repository.validate(".").expect(0, &["0 invalid", "seems not to be this repository: a, b"]);
}

#[test]
fn a_secret_stays_hidden_through_an_inner_kustomization() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {WORD: hunter2}}";
    let outer = kustomization("outer", "./inner", &["postBuild: {substituteFrom: [{kind: Secret, name: s}]}"]);
    let repository = Repository::new(&[
        ("cluster/all.yaml", &format!("{secret}\n---\n{outer}")),
        ("inner/apps.yaml", &kustomization("'x-${WORD}'", "./apps", &["postBuild: {substitute: {A: '${WORD}'}}"])),
        ("apps/shed.yaml", &shed("a", &["size: 1", "shown: ${A^^}"])),
    ]);
    for format in FORMATS {
        let done = repository.validate(&format!(". -o {format}"));
        let said = done.expect(1, &["Unsupported value"]).stdout.to_lowercase() + &done.stderr;
        assert!(!said.contains("hunter2"), "{said}");
    }
}

#[test]
fn kustomizations_that_make_new_ones_without_end_are_stopped() {
    let inner = kustomization("'${NEXT}'", "./loop", &["postBuild: {substitute: {NEXT: '${NEXT}x'}}"]);
    let outer = kustomization("a", "./loop", &["postBuild: {substitute: {NEXT: b}}"]);
    let repository = Repository::new(&[("a.yaml", &outer), ("loop/b.yaml", &inner)]);
    repository.validate(".").expect(2, &["the limit of 16 levels"]);
}

#[test]
fn an_old_object_is_that_of_the_same_cluster() {
    let with_plot = |plot| kustomization("apps", "./apps", &[&format!("postBuild: {{substitute: {{PLOT: {plot}}}}}")]);
    let repository = Repository::new(&[
        ("clusters/a/apps.yaml", &with_plot("north")),
        ("clusters/b/apps.yaml", &with_plot("south")),
        ("apps/shed.yaml", &shed("a", &["size: 1", "plot: ${PLOT}"])),
    ]);
    repository.commit();
    repository.validate(". --old-git HEAD").expect(0, &[]);
    repository.write("clusters/b/apps.yaml", &with_plot("north"));
    repository.validate(". --old-git HEAD").expect(1, &["spec.plot", "immutable", "1 invalid"]);
}

/// The shed lacks its size until a component gives it one.
fn with_component(spec: &[&str]) -> Repository {
    let component = "kind: Component\napiVersion: kustomize.config.k8s.io/v1alpha1\n\
                     resources: [more.yaml]\npatches: [{path: size.yaml}]\n";
    Repository::new(&[
        ("apps.yaml", &kustomization("apps", "./apps", &[&["components: [../parts/size]"], spec].concat())),
        ("apps/kustomization.yaml", "resources: [shed.yaml]\nnamespace: own\n"),
        ("apps/shed.yaml", &shed("a", &["plot: north"])),
        ("parts/size/kustomization.yaml", component),
        ("parts/size/size.yaml", &shed("a", &["size: 1"])),
        ("parts/size/more.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: _}}"),
    ])
}

#[test]
#[ignore = "needs kustomize"]
fn components_patches_and_the_target_namespace_are_applied() {
    with_component(&[]).validate(".").expect(0, &["0 invalid"]);
    let patch = ["targetNamespace: yard", "patches:", "- target: {kind: Shed}", "  patch: |"];
    let operation = "    - {op: replace, path: /spec/size, value: 9}";
    let repository = with_component(&[&patch[..], &[operation]].concat());
    let before = repository.git("init -q") + &repository.git("status --short --untracked-files");
    repository.validate(".").expect(1, &["./apps.yaml:12:48: error: Shed yard/a", TOO_BIG]);
    repository.validate(". --kustomize").expect(1, &["1 invalid, 0 errors"]);
    assert_eq!(repository.git("status --short --untracked-files"), before);
}

#[test]
#[ignore = "needs kustomize"]
fn a_folder_without_a_kustomization_gets_one() {
    let images = "images: [{name: i, newTag: ' '}]";
    let repository = Repository::new(&[
        ("apps.yaml", &kustomization("apps", "./apps", &["namePrefix: x-", images])),
        ("apps/deep/a.yaml", &shed("a", &["size: 9"])),
        (
            "apps/pod.yaml",
            "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i}]}}",
        ),
        ("apps/values.yaml", "colour: green\n"),
        ("apps/own/kustomization.yaml", "resources: [b.yaml]\n"),
        ("apps/own/b.yaml", &shed("b", &["size: 1"])),
    ]);
    repository.validate(".").expect(1, &["./apps/deep/a.yaml:6:9: error: Shed x-a", "Pod x-p", "2 invalid"]);
    repository.write("apps/again.yaml", &shed("b", &["size: 1"]));
    repository.validate(".").expect(1, &["already registered", "read unbuilt, since the build fails", TOO_BIG]);
}

#[test]
fn a_misspelt_resource_fails_the_build() {
    let repository = with_component(&[]);
    repository.write("apps/kustomization.yaml", "resources: [./shde.yaml]\n");
    repository.write("apps/shed.yaml", &shed("a", &["size: 1"]));
    repository.validate(".").expect(1, &["apps/shde.yaml is not in the repository"]);
}

#[test]
fn placeholders_in_a_file_that_nothing_applies_are_named() {
    let repository = Repository::new(&[
        ("apps.yaml", &with_size("apps", "./apps", 1)),
        ("apps/shed.yaml", &sized_shed()),
        ("spare/shed.yaml", &sized_shed()),
        ("spare/compose.yaml", "image: ${IMAGE}\n"),
    ]);
    repository.validate(".").expect(0, &["1 file: placeholders not checked", ": ./spare/shed.yaml"]);
}

#[test]
fn a_build_that_cannot_be_made_or_that_nobody_allowed_is_named() {
    let repository = with_component(&[]);
    repository.write("apps/shed.yaml", &shed("a", &["size: 1"]));
    run(repository.command("validate .").env("PATH", ""), "").expect(0, &["read unbuilt, since neither", "0 invalid"]);
    // With no builder on the PATH, nothing is fetched even if the guard fails.
    repository.write("apps/plugin.yaml", "{apiVersion: builtin, kind: PatchTransformer, path: 'file://absent'}");
    for entry in [
        "resources: [shed.yaml, ../../outside]",
        "secretGenerator: [{name: s, files: [../../absent]}]",
        "secretGenerator: [{name: s, files: ['{=file://absent']}]",
        "transformers: [plugin.yaml]",
        "generators: ['{apiVersion: builtin, kind: SecretGenerator, envs: [file://absent]}']",
        "transformers: [../parts]",
    ] {
        repository.write("apps/kustomization.yaml", entry);
        run(repository.command("validate .").env("PATH", ""), "").expect(0, &["which needs --kustomize: apps"]);
    }
}
