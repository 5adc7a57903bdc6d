//! The code that `build.rs` generates for the tests in `tests/`.

#![deny(missing_docs)]

/// With none of k8s-openapi's types.
pub mod own {
    include!(concat!(env!("OUT_DIR"), "/own/mod.rs"));
}

/// With k8s-openapi's types at all places but one.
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

/// A kind with a checked view.
pub mod voyages {
    include!(concat!(env!("OUT_DIR"), "/voyages/mod.rs"));
}

/// Kinds that have conversions.
pub mod versions {
    include!(concat!(env!("OUT_DIR"), "/versions/mod.rs"));
}

mod stops {
    pub fn up(text: String) -> Option<Vec<String>> {
        Some(text.split('>').map(|stop| stop.trim().to_owned()).collect())
    }

    pub fn down(stops: Vec<String>) -> Option<String> {
        Some(stops.join(" > "))
    }
}
