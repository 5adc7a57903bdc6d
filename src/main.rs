//! The validator program for the CRDs in `crds/`.

mod crds {
    include!(concat!(env!("OUT_DIR"), "/crds/mod.rs"));
}

fn main() -> std::process::ExitCode {
    crdc_runtime::cli::main(&crds::VALIDATOR)
}
