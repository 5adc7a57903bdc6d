//! What else a server checks when a CRD is installed: things that do not keep crdc from compiling it.

mod advice;
mod clashes;
mod columns;
mod conversion;
mod cost;
mod definition;
mod metadata;
mod slips;

pub use clashes::Owners;

use crate::diagnostics::Report;
use crate::model::{Crd, Version};
use crate::settings::{Installing, Settings};
use crate::tree::Tree;

/// Checks a CRD as it is written, apart from its versions.
pub fn check_crd(crd: &Tree, settings: Settings, report: &mut Report) {
    if settings.installing == Installing::Assumed {
        return;
    }
    as_refusals(report, |found| {
        metadata::check(crd, found);
        definition::check_crd(crd, found);
        if let Some(conversion) = crd.path("spec.conversion") {
            conversion::check(conversion, found);
        }
    });
    if settings.installing == Installing::Examined {
        slips::check_crd(crd, report);
    }
}

/// Checks what shows only once the extensions are gone.
pub fn check_plain(plain: &Tree, settings: Settings, report: &mut Report) {
    as_refusals(report, |found| columns::check_sharing(plain, settings.release, found));
}

/// `version` is what was read from `tree`.
pub fn check_version(tree: &Tree, version: &Version, settings: Settings, report: &mut Report) {
    if settings.installing == Installing::Assumed {
        return;
    }
    let release = settings.release;
    as_refusals(report, |found| {
        definition::check_version(tree, found);
        columns::check_columns(tree, found);
        columns::check_selectable_fields(tree, &version.schema, release, found);
    });
    cost::check(version, settings, report);
    if settings.installing == Installing::Examined {
        slips::check_version(tree, version, release, report);
    }
}

/// Checks what shows only between CRDs. Of two that clash, the later one is blamed.
pub fn check_together(crds: &[Crd], settings: Settings, report: &mut Report) {
    if settings.installing == Installing::Assumed {
        return;
    }
    let mut owners = Owners::default();
    for crd in crds {
        let mut found = Report::default();
        owners.check(&crd.plain, &mut found);
        owners.add(&crd.plain);
        report.absorb_about(crd.plain.at, &crd.name, found);
    }
}

/// Lets checks read with `Fields`, whose errors would otherwise stop a build.
fn as_refusals(report: &mut Report, check: impl FnOnce(&mut Report)) {
    let mut found = Report::default();
    check(&mut found);
    report.absorb_as_refusals(found);
}
