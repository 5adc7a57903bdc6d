//! Asks real servers for the answers that the tests expect.

use std::error::Error;
use std::path::Path;

use crdc::Release;

use crate::{Outcome, cargo, root, servers};

/// A package, and a part of the names of some of its tests.
type Tests = (&'static str, &'static str);

const ON_EACH: [Tests; 4] = [
    ("crdc-conformance", "cases::a_real_server_gives_the_recorded_answers"),
    ("crdc-conformance", "random_costs"),
    ("crdc", "check::definitions::a_real_server_gives_the_recorded_answers"),
    ("crdc", "get_the_servers_own_estimate"),
];
/// On each release that has a server with built-in kinds.
const BUILTIN: Tests = ("crdc-builtin", "gives_the_recorded_answers");
const ON_DEFAULT: [Tests; 3] = [
    ("crdc", "mistakes::recorded::a_real_server_gives_the_recorded_answers"),
    ("crdc", "apply::kubectl_gives_the_recorded_answers"),
    ("crdc-document", "gives_the_recorded_answers"),
];

pub fn run(names: &[&str]) -> Outcome {
    let mut releases = releases(names)?;
    // A release's record holds what differs from that of its neighbour towards the default.
    releases.sort_by_key(|release| release.minor().abs_diff(Release::DEFAULT.minor()));
    releases.into_iter().try_for_each(record)
}

fn record(release: Release) -> Outcome {
    let programs = servers::install(release)?;
    let mut all = ON_EACH.to_vec();
    if servers::has_builtin_kinds(release) {
        all.push(BUILTIN);
    }
    if release == Release::DEFAULT {
        all.extend(ON_DEFAULT);
    }
    all.into_iter().try_for_each(|tests| ask(&programs, tests))
}

/// Records the structure of built-in kinds. A test does the asking, so that this program needs no client for a cluster.
pub fn openapi(names: &[&str]) -> Outcome {
    for release in releases(names)?.into_iter().filter(|&release| servers::has_builtin_kinds(release)) {
        ask(&servers::install(release)?, ("crdc-builtin", "has_the_shipped_structure"))?;
    }
    Ok(std::fs::write(root().join("tools/builtin/src/data/fields.tsv"), servers::go_fields()?)?)
}

/// No names mean every release.
fn releases(names: &[&str]) -> Result<Vec<Release>, Box<dyn Error>> {
    if names.is_empty() {
        return Ok(Release::all().collect());
    }
    Ok(names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?)
}

/// Runs the tests on the server in `programs`.
fn ask(programs: &Path, (package, filter): Tests) -> Outcome {
    let mut command = cargo();
    command.args(["test", "--package", package, "--tests", "--all-features", "--", "--ignored", filter]);
    crate::run(command.env("CRDC_RECORD", "1").env("KUBEBUILDER_ASSETS", programs).current_dir(root()))
}
