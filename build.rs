fn main() -> Result<(), crdc::Error> {
    crdc::Config::new("crds").validators_only().build()
}
