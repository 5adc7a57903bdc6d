//! Compiles the same CRDs under each option for types, so that the sets also show that they can live side by side.

fn main() -> Result<(), crdc::Error> {
    let config = || crdc::Config::new("crds");
    config()
        .no_k8s_type("*")
        .derive("Depot.spec.gate", "Ord")
        .derive("Depot.spec.gate", "PartialOrd")
        .derive("*", "Eq")
        .out_name("own")
        .build()?;
    config().no_k8s_type("Depot.spec.resources").checked("*").out_name("k8s").build()?;
    config().flat_options().derive("*", "Eq").derive("*", "Hash").checked("*").out_name("all").build()?;
    config()
        .kind("Fleet")
        .api_version("v1beta1")
        .substitute("*.gate", "crdc_runtime::Json")
        .type_attribute("Fleet.spec", "#[derive(Eq)]")
        .field_attribute("*.sampleLimit", "#[doc(alias = \"cap\")]")
        .checked("Fleet")
        .out_name("filtered")
        .build()?;
    crdc::Config::new("versions").input("../../crds/queue.yaml").out_name("versions").build()?;
    crdc::Config::new("checked").checked("Voyage").out_name("voyages").build()
}
