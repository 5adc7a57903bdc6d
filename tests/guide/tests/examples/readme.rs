use crdc_generated::messaging_example_com::v1::Topic;
use crdc_generated::messaging_example_com::v1::topic::Spec;
use crdc_generated::messaging_example_com::v1::topic::spec::{Region, TenantRef};
use crdc_runtime::references::Manifests;

#[tokio::test]
async fn the_first_example_prints_what_is_shown() {
    let mut printed = String::new();
    macro_rules! println {
        ($($arguments:tt)*) => { printed += &(format!($($arguments)*) + "\n") };
    }

    let tenant = TenantRef { name: Some("shop".into()), ..Default::default() };
    let stored = Topic::new("orders", Spec::new(Region::EuWest, tenant));
    let mut edited = stored.clone();
    edited.spec.region = Region::UsEast;

    println!("{}", edited.validate_update(&stored).unwrap_err());
    println!("{}", stored.resolve(&Manifests::new()).await.unwrap_err()); // looks for the tenant in an empty set

    assert!(crate::read("../../README.md").contains(&format!("```text\n{printed}```")), "{printed}");
}

#[expect(dead_code, reason = "it runs only as a build script")]
fn main() -> Result<(), crdc::Error> {
    crdc::Config::new("crds").build()
}
