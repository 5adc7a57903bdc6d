//! The code that `build.rs` generates for the tests in `tests/`.

#![deny(missing_docs)]

/// With `partial_types`.
pub mod partial {
    include!(concat!(env!("OUT_DIR"), "/partial/mod.rs"));
}

/// With `share_types`.
pub mod shared {
    include!(concat!(env!("OUT_DIR"), "/shared/mod.rs"));
}

/// With `k8s_types`.
pub mod k8s {
    include!(concat!(env!("OUT_DIR"), "/k8s/mod.rs"));
}

/// With every option.
pub mod all {
    include!(concat!(env!("OUT_DIR"), "/all/mod.rs"));
}

/// One version of one kind, with a substitute and attributes.
pub mod filtered {
    include!(concat!(env!("OUT_DIR"), "/filtered/mod.rs"));
}
