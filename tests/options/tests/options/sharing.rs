//! One type for equal shapes.

use std::any::TypeId;

use crdc_option_tests::own::land_example_com::v1::depot;
use crdc_option_tests::own::ships_example_com::{v1, v1beta1};

fn same<A: 'static, B: 'static>() -> bool {
    TypeId::of::<A>() == TypeId::of::<B>()
}

#[test]
fn equal_shapes_are_one_type_across_groups_kinds_and_versions() {
    assert!(same::<v1::fleet::spec::gates::Gate, v1beta1::fleet::spec::Gate>());
    assert!(same::<v1::fleet::spec::gates::Gate, depot::spec::Gate>());
    assert!(same::<v1::fleet::spec::gates::gate::Side, depot::spec::gate::Side>());
    assert!(same::<depot::spec::_3d, depot::spec::Option>());
}

#[test]
fn a_required_field_or_another_default_keeps_types_apart() {
    assert!(!same::<v1::fleet::spec::Token, v1::fleet::spec::BannerConfigMap>());
    assert!(!same::<depot::spec::gate::Side, depot::spec::Side>());
    assert_eq!(depot::spec::Side::default().as_str(), "starboard");
}

#[test]
fn a_kind_has_a_short_name_for_each_of_its_types() {
    assert!(same::<v1::fleet::Berth, v1::fleet::spec::Gates>());
    assert!(same::<v1::fleet::Endpoint, v1::fleet::spec::Endpoints>());
    assert!(same::<v1::fleet::EndpointScheme, v1::fleet::spec::endpoints::Scheme>());
    assert!(same::<v1::fleet::LabelSelector, v1::fleet::spec::Selector>());
}

#[test]
fn adding_a_crd_renames_nothing_in_a_kinds_module() {
    let names = |config: crdc::Config| {
        let mut files = config.generate_module().unwrap().files;
        let text = files.remove("ships_example_com/v1/fleet.rs").unwrap();
        text[..text.find("const DEFINITION").unwrap()].to_owned()
    };
    let alone = names(crdc::Config::new("crds/fleet.yaml"));
    assert!(alone.contains("Gates as Berth"), "{alone}");
    assert_eq!(alone, names(crdc::Config::new("crds")));
}

#[test]
fn a_shared_type_is_built_with_any_group_that_uses_it_and_says_what_holds_everywhere() {
    let generated = crdc::Config::new("crds").generate("kinds", &crdc::Runtime::Copy).unwrap();
    let both = "#[cfg(any(feature = \"land_example_com\", feature = \"ships_example_com\"))]\nmod shared;";
    assert!(generated.files["src/lib.rs"].contains(both));
    let shared = &generated.files["src/shared.rs"];
    assert!(shared.contains("#[cfg(feature = \"land_example_com\")]"));
    assert!(
        shared.contains("at some of the places that share this type.\n        pub number")
            && !shared.contains("at most 9")
    );
}

#[test]
fn a_shared_type_goes_by_a_name_that_users_can_write() {
    let shown = format!("{:?}", v1::fleet::spec::gates::Gate::default());
    assert!(shown.starts_with("Gate {"), "{shown}");
}
