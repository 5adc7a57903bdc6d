fn main() -> Result<(), crdc::Error> {
    crdc::Config::new("crds").partial_types().share_types().k8s_types().build()
}
