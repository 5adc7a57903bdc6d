//! `--namespace`.

use super::checkout::{Repository, shed};

#[test]
fn a_manifest_without_a_namespace_updates_the_object_in_the_given_one() {
    let stored = shed("a\n  namespace: shop\n  uid: '1'", &["size: 1", "plot: north"]);
    let moved = |metadata| shed(metadata, &["size: 1", "plot: south"]);
    let repository = Repository::new(&[
        ("stored.yaml", &stored),
        ("bare.yaml", &moved("a")),
        ("placed.yaml", &moved("a\n  namespace: yard")),
        ("twice.yaml", &[moved("a"), moved("a\n  namespace: shop")].join("---\n")),
    ]);
    repository.validate("bare.yaml --old stored.yaml").expect(0, &[r#"--old has one in "shop""#, "--namespace"]);
    repository.validate("bare.yaml --old stored.yaml --namespace shop").expect(1, &["Shed shop/a: spec.plot"]);
    repository.validate("bare.yaml --old stored.yaml --namespace yard").expect(0, &["0 warnings"]);
    repository.validate("placed.yaml --old stored.yaml --namespace shop").expect(0, &["0 warnings"]);
    repository.validate("stored.yaml --old bare.yaml --namespace shop").expect(1, &["spec.plot"]);
    repository.validate("twice.yaml --namespace shop").expect(0, &["the same kind, namespace and name", "2 valid"]);
    repository.validate("bare.yaml --namespace Shop").expect(2, &["RFC 1123"]);
}
