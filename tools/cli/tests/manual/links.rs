//! Each link leads to a file, and to a heading if it names one.

use std::fs;
use std::path::Path;

use crate::manual::page::Page;
use crate::manual::{files_below, pages_in, root};

#[test]
fn those_in_markdown_lead_somewhere() {
    let mut broken = Vec::new();
    for page in pages_in(&root()).into_iter().map(Page::read) {
        for link in &page.links {
            if !link.contains("://") && !leads_somewhere(&page.path, link) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

/// A comment or a message names a page by its path from the root.
#[test]
fn those_in_comments_and_messages_lead_somewhere() {
    let root = root();
    let mut broken = Vec::new();
    for file in files_below(&root) {
        let Ok(text) = fs::read_to_string(&file) else { continue };
        for word in text.split(|c: char| !c.is_alphanumeric() && !"/.#-_".contains(c)) {
            let link = word.trim_start_matches(['.', '/']).trim_end_matches('.');
            let names_a_page =
                (link.starts_with("docs/") && link.contains(".md")) || link.starts_with("CONTRIBUTING.md");
            if names_a_page && !leads_somewhere(&root.join("README.md"), link) {
                broken.push(format!("{}: {link}", file.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let root = root();
    let readme = Page::read(root.join("README.md"));
    for page in pages_in(&root.join("docs")) {
        assert!(readme.links.iter().any(|link| root.join(link) == page), "nothing links to {}", page.display());
    }
}

fn leads_somewhere(from: &Path, link: &str) -> bool {
    let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if path.is_empty() { from.to_owned() } else { from.parent().unwrap().join(path) };
    target.exists() && (anchor.is_empty() || Page::read(target).anchors.iter().any(|known| known == anchor))
}
