use crdc_runtime::sample::updates;
use crdc_sandbox::{Error, Sandbox};

use crate::crds::VALIDATOR;
use crate::crds::web_example_com::v1::Site;
use crate::{deployment, operator};

proptest::proptest! {
    #[test]
    fn no_update_changes_the_selector((old, new) in updates::<Site>()) {
        if let (Ok(old), Ok(new)) = (old.checked(), new.checked()) {
            assert_eq!(deployment::of(&old)["spec"]["selector"], deployment::of(&new)["spec"]["selector"]);
        }
    }
}

#[tokio::test]
async fn in_the_sandbox_the_operator_settles_on_any_site() -> Result<(), Error> {
    let sandbox = Sandbox::new(&VALIDATOR);
    tokio::spawn(operator(sandbox.client()));
    sandbox.settle_on_samples::<Site>(30).await
}
