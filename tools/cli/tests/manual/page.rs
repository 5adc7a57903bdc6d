//! A Markdown file, with its blocks of code, its links and its headings.

use std::fs;
use std::ops::Range;
use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use snapbox::{Data, assert_data_eq};

pub struct Page {
    pub path: PathBuf,
    pub text: String,
    pub blocks: Vec<Block>,
    pub links: Vec<String>,
    /// What a link may have after its `#`.
    pub anchors: Vec<String>,
}

pub struct Block {
    pub language: String,
    pub code: String,
    /// Where the code is in the page's text.
    pub range: Range<usize>,
}

impl Page {
    pub fn read(path: PathBuf) -> Page {
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let (mut blocks, mut links, mut anchors) = (Vec::new(), Vec::new(), Vec::new());
        let mut language = String::new();
        // The text since the start of the last heading or block of code.
        let mut content = String::new();
        for (event, range) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => content.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    let CodeBlockKind::Fenced(info) = kind else { panic!("{}: a block has no fence", path.display()) };
                    language = info.into_string();
                    content.clear();
                }
                Event::Text(piece) | Event::Code(piece) => content.push_str(&piece),
                Event::End(TagEnd::Heading(_)) => anchors.push(anchor(&content)),
                Event::End(TagEnd::CodeBlock) => {
                    let start = range.start + text[range].find('\n').unwrap() + 1;
                    let range = start..start + content.len();
                    blocks.push(Block { language: language.clone(), code: content.clone(), range });
                }
                _ => {}
            }
        }
        Page { path, text, blocks, links, anchors }
    }

    /// Fails with a diff unless the file holds `text`. With `SNAPSHOTS=overwrite` it writes the file instead.
    pub fn assert_is(&self, text: String) {
        assert_data_eq!(text, Data::read_from(&self.path, None).raw());
    }
}

impl Block {
    /// The path that a comment in the first line gives, such as `# crds/topic.yaml`, and the lines after it.
    pub fn file(&self) -> Option<(&str, &str)> {
        let (first, rest) = self.code.split_once('\n')?;
        let path = first.strip_prefix("# ").or(first.strip_prefix("// "))?;
        (!path.contains(' ')).then_some((path, rest))
    }
}

/// As GitHub derives it.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
}
