//! Emit: the plan as Rust source. Nothing here decides what a schema means, and nothing can fail.

mod checks;
mod constructors;
mod conversions;
mod docs;
mod fields;
mod item_names;
mod kinds;
mod manifests;
mod marks;
mod modules;
pub mod package;
mod parts;
mod print;
mod root;
mod rules;
mod scope;
mod shared;
mod tokens;
mod twins;
mod types;
mod validators;
mod views;

pub use root::Root;

use crate::parallel;
use crate::plan::types::{Resource, Types};
use crate::plan::views::CheckedView;
use crate::plan::{Group, Plan};
use crate::write::Files;

/// A file that can be printed apart from the others.
enum Job<'p, 'a> {
    Validators(&'p Group<'a>),
    Resource(&'p Types<'a>, &'p Resource<'a>),
    View(&'p Types<'a>, &'p Resource<'a>, &'p CheckedView<'a>),
    Shared(&'p Types<'a>, Root),
    Manifest(manifests::Manifest<'p>),
}

/// The source files, by their paths from the root file's folder.
pub fn sources(plan: &Plan<'_>, root: Root) -> Files {
    let mut jobs: Vec<_> = plan.groups.iter().map(Job::Validators).collect();
    if let Some(types) = &plan.types {
        if !types.shared.is_empty() {
            jobs.push(Job::Shared(types, root));
        }
        for resource in &types.resources {
            jobs.push(Job::Resource(types, resource));
            jobs.extend(resource.checked.as_ref().map(|view| Job::View(types, resource, view)));
        }
        for group in &plan.groups {
            jobs.extend(manifests::files(group, types).into_iter().map(Job::Manifest));
        }
    }
    let mut files: Files = parallel::map(jobs, Job::print).into_iter().collect();
    for group in &plan.groups {
        files.insert(format!("{}.rs", group.names.module), print::file(modules::group(group, plan.types.as_ref())));
    }
    files.insert(root.file_name().to_owned(), print::file(modules::root(plan, root)));
    files
}

impl Job<'_, '_> {
    /// The file's path and its text.
    fn print(self) -> (String, String) {
        match self {
            Self::Validators(group) => {
                (format!("{}/validators.rs", group.names.module), validators::file(&group.validators))
            }
            Self::Resource(types, resource) => {
                (format!("{}.rs", module_path(resource)), print::file(kinds::file(types, resource)))
            }
            Self::View(types, resource, view) => {
                let path = format!("{}/{}.rs", module_path(resource), view.module);
                (path, print::file(views::file(types, resource, view)))
            }
            Self::Shared(types, root) => ("shared.rs".to_owned(), print::file(shared::file(types, root))),
            Self::Manifest(manifest) => (manifest.path, manifest.content.text()),
        }
    }
}

fn module_path(resource: &Resource<'_>) -> String {
    format!("{}/{}/{}", resource.group_module, resource.version_module, resource.module)
}
