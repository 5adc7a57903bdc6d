//! Asks real servers for the answers that the tests expect.

use crdc::Release;

use crate::{Outcome, cargo, root, servers};

/// Test targets, by package, whose answers are recorded on every release.
const ON_EACH: &[(&str, &str)] = &[("crdc-conformance", "--test=cases"), ("crdc", "--test=check")];
/// Those that are recorded on the default release alone.
const ON_DEFAULT: &[(&str, &str)] = &[("crdc", "--test=compiler"), ("crdc", "--test=apply"), ("crdc-yaml", "--lib")];

/// No names mean every release.
pub fn run(names: &[&str]) -> Outcome {
    let mut releases = names.iter().map(|name| name.parse()).collect::<Result<Vec<Release>, _>>()?;
    if releases.is_empty() {
        releases.extend(Release::all());
    }
    // A release's record holds what differs from that of its neighbour towards the default.
    releases.sort_by_key(|release| release.minor().abs_diff(Release::DEFAULT.minor()));
    releases.into_iter().try_for_each(record)
}

fn record(release: Release) -> Outcome {
    let programs = servers::install(release)?;
    let others = if release == Release::DEFAULT { ON_DEFAULT } else { &[] };
    for (package, target) in ON_EACH.iter().chain(others) {
        let mut command = cargo();
        command.args(["test", "--package", package, target]);
        command.args(["--", "--ignored", "gives_the_recorded_answers", "get_the_servers_own_estimate"]);
        crate::run(command.env("CRDC_RECORD", "1").env("KUBEBUILDER_ASSETS", &programs).current_dir(root()))?;
    }
    Ok(())
}
