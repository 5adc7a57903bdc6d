use std::env;
use std::path::Path;

use super::checkout::{Repository, run, shed};

const VALID: &str = "size: 1\n  plot: north\n  tools:\n  - name: rake\n    weight: 1";

/// A base that is valid, under an overlay with these settings.
fn overlaid(settings: &str, patch: &str) -> Repository {
    Repository::new(&[
        ("m/base/kustomization.yaml", "resources: [shed.yaml]\nnamePrefix: b-\n"),
        ("m/base/shed.yaml", &shed("a", &[VALID])),
        ("m/prod/kustomization.yaml", &format!("resources: [../base]\n{settings}\n")),
        ("m/prod/patch.yaml", patch),
    ])
}

#[test]
fn a_patch_is_no_object() {
    for settings in ["patches: [{path: patch.yaml}]", "patchesStrategicMerge: [../prod/./patch.yaml]"] {
        let repository = overlaid(settings, &shed("a", &["plot: south"]));
        repository.validate("m").expect(0, &["1 valid", "skipped 1 patch; --kustomize"]);
        repository.validate("m/prod/patch.yaml").expect(1, &["spec.size: Required"]);
        repository.write("m/other/Kustomization", "resources: [../prod/patch.yaml]\n");
        repository.validate("m").expect(1, &["spec.size: Required"]);
    }
}

#[test]
fn an_old_patch_is_no_old_object() {
    let repository = overlaid("patches: [{path: patch.yaml}]", &shed("a", &["plot: south"]));
    repository.commit();
    repository.git("mv m/base/shed.yaml m/base/patch.yaml");
    repository.validate("m --old-git HEAD").expect(0, &[]);
}

#[test]
fn a_missing_kustomize_is_named() {
    let repository = overlaid("", "");
    let mut command = repository.command("validate --crds crds --kustomize m");
    run(command.env("PATH", repository.path()), "").expect(2, &["needs `kustomize` or `kubectl` on the PATH"]);
}

#[test]
#[ignore = "needs kustomize"]
fn a_fault_points_at_the_file_that_brought_it() {
    let by_path = "namespace: x\nnameSuffix: -p\npatches: [{path: patch.yaml}]";
    let targeted = "patches: [{path: patch.yaml, target: {kind: Shed, name: 'b-.*'}}]";
    let inline = "patches:\n- target: {kind: Shed}\n  patch: |\n    - op: add\n      path: /spec/note\n      value: 7";
    let add_tool = "- {op: add, path: /spec/tools/-, value: {name: hoe, weight: 10}}";
    for (settings, patch, expected) in [
        (by_path, shed("a", &["size: 9"]), "m/prod/patch.yaml:6:9: error: Shed x/b-a-p: spec.size"),
        (by_path, shed("a", &["plot: x", "sise: 2"]), "m/prod/patch.yaml:7:3: error: Shed x/b-a-p: spec.sise"),
        (by_path, shed("a", &["size: null"]), "m/prod/patch.yaml:6:3: error: Shed x/b-a-p: spec.size: Required"),
        (by_path, shed("a", &["door: {path: p}"]), "m/prod/patch.yaml:5:1: error: Shed x/b-a-p: spec: Invalid"),
        (targeted, shed("any", &["size: 9"]), "m/prod/patch.yaml:6:9: error"),
        (targeted, add_tool.to_owned(), "m/prod/patch.yaml:1:61: error: Shed b-a: spec.tools[1].weight"),
        (targeted, "\n- {op: remove, path: /spec/size}".to_owned(), "m/prod/patch.yaml:2:3: error"),
        (inline, String::new(), "m/prod/kustomization.yaml:7:14: error: Shed b-a: spec.note"),
        ("commonAnnotations: {'a b': c}", String::new(), "m/prod/kustomization.yaml:2:"),
        ("namePrefix: P_", String::new(), "m/prod/kustomization.yaml:2:13: error: Shed P_b-a: metadata.name"),
    ] {
        let repository = overlaid(settings, &patch);
        repository
            .validate("--kustomize m")
            .expect(1, &[expected, "in the build of m/prod/kustomization.yaml", "0 valid, 1 invalid"]);
    }
    let repository = overlaid(by_path, &shed("a", &["size: 2"]));
    repository.write("m/base/shed.yaml", &shed("a", &[&VALID.replace("weight: 1", "weight: 10")]));
    repository.validate("--kustomize m/prod").expect(1, &["m/base/shed.yaml:10:13: error"]);
    repository.write("m/prod/patch.yaml", &shed("a", &["size: 9"]));
    let annotations = ["file=m/base/shed.yaml,line=10,", "file=m/prod/patch.yaml,line=6,"];
    repository.validate("--kustomize m -o github").expect(1, &annotations);
}

#[test]
#[ignore = "needs kustomize"]
fn only_top_level_kustomizations_are_built_and_other_files_are_still_checked() {
    let repository = overlaid("components: [../part]", "");
    repository.write("m/base/shed.yaml", &shed("a", &["plot: north"]));
    let part = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches: [{path: size.yaml}]\n";
    repository.write("m/part/kustomization.yaml", part);
    repository.write("m/part/size.yaml", &shed("a", &["size: ${SIZE:=1}"]));
    repository.write("m/base/loose.yaml", &shed("loose", &["size: 1"]));
    repository.validate("--kustomize --substitute m").expect(0, &["2 valid"]);
    repository.validate("--kustomize --set SIZE=9 m").expect(1, &["m/part/size.yaml:6:9: error"]);

    repository.write("m/base/kustomization.yaml", "resources: [../prod]\n");
    repository.validate("--kustomize m").expect(1, &["kustomization.yaml: error: `kustomize build` failed", "cycle"]);
}

#[test]
#[ignore = "needs kustomize"]
fn each_build_is_an_update_of_its_own_old_build() {
    let by_path = "patches: [{path: patch.yaml}]";
    let repository = overlaid(by_path, &shed("a", &["plot: south"]));
    repository.commit();
    repository.write("m/test/kustomization.yaml", "resources: [../base]\n");
    repository.validate("--kustomize m --old-git HEAD").expect(0, &["2 valid"]);
    repository.write("m/prod/patch.yaml", &shed("a", &["plot: west"]));
    let status = repository.git("status --short");
    repository
        .validate("--kustomize m/prod --old-git HEAD")
        .expect(1, &["m/prod/patch.yaml:6:9: error: Shed b-a: spec.plot"]);
    assert_eq!(repository.git("status --short"), status);
}

#[test]
#[ignore = "needs kubectl"]
fn kubectl_stands_in_for_kustomize() {
    let repository = overlaid("patches: [{path: patch.yaml}]", &shed("a", &["size: 9"]));
    let mut command = repository.command("validate --crds crds --kustomize m");
    let assets = env::var_os("KUBEBUILDER_ASSETS").expect("KUBEBUILDER_ASSETS names the folder with kubectl");
    assert!(!Path::new(&assets).join("kustomize").exists());
    run(command.env("PATH", assets), "").expect(1, &["m/prod/patch.yaml:6:9: error"]);
}

#[test]
fn the_files_of_transformers_and_generators_are_no_objects() {
    let settings = "transformers: [resize.yaml]\nconfigMapGenerator: [{name: c, files: [key=data.yaml]}]";
    let repository = overlaid(settings, &shed("a", &["plot: south"]));
    repository.write("m/prod/resize.yaml", "{apiVersion: builtin, kind: PatchTransformer, path: patch.yaml}");
    repository.write("m/prod/data.yaml", &shed("example", &["size: 9"]));
    repository.validate("m").expect(0, &["1 valid", "skipped 1 patch", "skipped 2 files of kustomize's"]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs kustomize"]
fn a_base_behind_a_link_is_checked_only_in_its_overlay() {
    let repository = overlaid("", &shed("a", &["size: 1"]));
    repository.write("m/base/shed.yaml", &shed("a", &["plot: north"]));
    repository.write("m/prod/kustomization.yaml", "resources: [base]\npatches: [{path: patch.yaml}]\n");
    repository.link("m/prod/base", "../base");
    repository.validate("--kustomize m").expect(0, &["1 valid"]);
}
