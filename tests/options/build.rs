//! Compiles the same CRDs under each option for types, so that the sets also show that they can live side by side.

fn main() -> Result<(), crdc::Error> {
    let config = || crdc::Config::new("crds");
    config().partial_types().out_name("partial").build()?;
    config()
        .share_types()
        .derive("*.gate", "Ord")
        .derive("*.gate", "PartialOrd")
        .derive("*", "Eq")
        .out_name("shared")
        .build()?;
    config().k8s_types().no_k8s_type("Depot.spec.resources").out_name("k8s").build()?;
    config()
        .partial_types()
        .share_types()
        .k8s_types()
        .flat_options()
        .derive("*", "Eq")
        .derive("*", "Hash")
        .out_name("all")
        .build()?;
    config()
        .kind("Fleet")
        .api_version("v1beta1")
        .substitute("*.gate", "crdc_runtime::Json")
        .type_attribute("Fleet.spec", "#[derive(Eq)]")
        .field_attribute("*.sampleLimit", "#[doc(alias = \"cap\")]")
        .out_name("filtered")
        .build()
}
