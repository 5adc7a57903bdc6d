//! Asks real servers for the answers that the tests expect.

use std::error::Error;
use std::path::Path;

use crdc::Release;

use crate::{Outcome, cargo, root, servers};

/// Test targets, by package, whose answers are recorded on every release.
const ON_EACH: &[(&str, &str)] = &[("crdc-conformance", "--test=cases"), ("crdc", "--test=check")];
/// Those that are recorded on the default release alone.
const ON_DEFAULT: &[(&str, &str)] =
    &[("crdc", "--test=compiler"), ("crdc", "--test=apply"), ("crdc", "--test=builtin"), ("crdc-yaml", "--lib")];

pub fn run(names: &[&str]) -> Outcome {
    let mut releases = releases(names)?;
    // A release's record holds what differs from that of its neighbour towards the default.
    releases.sort_by_key(|release| release.minor().abs_diff(Release::DEFAULT.minor()));
    releases.into_iter().try_for_each(record)
}

fn record(release: Release) -> Outcome {
    let programs = servers::install(release)?;
    let others = if release == Release::DEFAULT { ON_DEFAULT } else { &[] };
    for (package, target) in ON_EACH.iter().chain(others) {
        ask(&programs, package, target, &["gives_the_recorded_answers", "get_the_servers_own_estimate"])?;
    }
    Ok(())
}

/// Records the structure of built-in kinds. A test does the asking, so that this program needs no client for a cluster.
pub fn openapi(names: &[&str]) -> Outcome {
    for release in releases(names)?.into_iter().filter(|&release| servers::has_builtin_kinds(release)) {
        ask(&servers::install(release)?, "crdc", "--test=builtin", &["has_the_shipped_structure"])?;
    }
    Ok(())
}

/// No names mean every release.
fn releases(names: &[&str]) -> Result<Vec<Release>, Box<dyn Error>> {
    if names.is_empty() {
        return Ok(Release::all().collect());
    }
    Ok(names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?)
}

/// Runs the tests whose names hold one of `filters`, on the server in `programs`.
fn ask(programs: &Path, package: &str, target: &str, filters: &[&str]) -> Outcome {
    let mut command = cargo();
    command.args(["test", "--package", package, target, "--", "--ignored"]).args(filters);
    crate::run(command.env("CRDC_RECORD", "1").env("KUBEBUILDER_ASSETS", programs).current_dir(root()))
}
