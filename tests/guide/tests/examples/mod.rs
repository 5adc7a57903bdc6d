//! The Rust of the manual's other pages. `tools/cli/tests/manual` fails if a page shows lines that no test has.

mod checks;
mod objects;
mod readme;
mod references;
mod samples;
mod types;

use crdc_generated::messaging_example_com::v1::{Topic, topic};

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn spec() -> topic::Spec {
    let tenant = topic::spec::TenantRef { name: Some("shop".into()), ..Default::default() };
    topic::Spec::new(topic::spec::Region::EuWest, tenant)
}

fn orders() -> Topic {
    Topic::new("orders", spec())
}
