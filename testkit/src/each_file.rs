//! A test for each input file, so that a failure names its file and the files run in parallel.

use std::fs;
use std::path::{Path, PathBuf};

/// Calls `check` with each `FOLDER/NAME` plus the ending, in a test of that name. One more test fails if the folder has
/// an entry that is not in the list. A `_` in a name stands for `-`.
#[macro_export]
macro_rules! test_each {
    ($folder:expr, $ending:literal, $check:expr, [$($name:ident),* $(,)?]) => {
        $(
            #[test]
            fn $name() {
                $check($crate::input_file($folder.as_ref(), stringify!($name), $ending));
            }
        )*

        #[test]
        fn every_file_has_a_test() {
            $crate::assert_all_listed($folder.as_ref(), $ending, &[$(stringify!($name)),*]);
        }
    };
}

#[doc(hidden)]
pub fn input_file(folder: &Path, name: &str, ending: &str) -> PathBuf {
    folder.join(name.replace('_', "-") + ending)
}

#[doc(hidden)]
pub fn assert_all_listed(folder: &Path, ending: &str, listed: &[&str]) {
    for entry in fs::read_dir(folder).expect("a folder of inputs") {
        let file = entry.expect("a readable folder").file_name().to_string_lossy().replace('-', "_");
        if let Some(name) = file.strip_suffix(ending) {
            assert!(listed.contains(&name), "add `{name}` to the list of `test_each!`");
        }
    }
}
