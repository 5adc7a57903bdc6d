fn main() -> Result<(), crdc::Error> {
    crdc::Config::new("crds").checked("Site").build()
}
