use std::fs;
use std::path::Path;

use crate::{crdc, stdout};

/// A YAML block whose first line is `# PATH` is a file; a console block is one command and all that it prints.
#[test]
fn the_examples_print_what_the_page_shows() {
    let page = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/dialects.md")).unwrap();
    let (folder, mut commands) = (tempfile::tempdir().unwrap(), 0);
    for block in page.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        let (first, rest) = text.split_once('\n').unwrap();
        if language == "yaml" {
            let file = folder.path().join(first.strip_prefix("# ").unwrap());
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        } else {
            let arguments = first.strip_prefix("$ crdc ").unwrap().split(' ');
            assert_eq!(stdout(crdc().current_dir(&folder).args(arguments)), rest);
            commands += 1;
        }
    }
    assert!(commands > 0);
}
