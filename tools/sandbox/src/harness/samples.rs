//! An operator's life with objects that nobody has written.

use crdc_sample::{SampleError, Sampler};
use http::Method;
use kube_client::Resource;
use serde_json::Value;

use super::{DEFAULT_NAMESPACE, Error, Sandbox, TEST_MANAGER, error, request, seeds};

impl Sandbox {
    /// For each of the first `count` [seeds], creates a valid object of the kind, replaces it with a valid update, and
    /// deletes it. After each step the operator must [settle](Sandbox::settle), and at the end the object must be gone.
    ///
    /// # Errors
    ///
    /// At the first step that fails, with the object.
    pub async fn settle_on_samples<K: Resource<DynamicType = ()>>(&self, count: u64) -> Result<(), Error> {
        let sampler = Sampler::find(self.validator, &K::api_version(&()), &K::kind(&())).map_err(no_sample)?;
        for seed in seeds(count) {
            let mut object = sampler.sample(seed).map_err(no_sample)?;
            if let Err(error) = self.live_through::<K>(&sampler, &mut object, seed).await {
                return Err(Error::OnSample { object, error: Box::new(error) });
            }
        }
        Ok(())
    }

    /// `object` is always the one that was sent last.
    async fn live_through<K: Resource<DynamicType = ()>>(
        &self,
        sampler: &Sampler,
        object: &mut String,
        seed: u64,
    ) -> Result<(), Error> {
        let created = self.write(Method::POST, &self.path_of::<K>(DEFAULT_NAMESPACE, None)?, object).await?;
        let name = created["metadata"]["name"].as_str().unwrap_or_default();
        let path = self.path_of::<K>(DEFAULT_NAMESPACE, Some(name))?;
        self.settle().await?;

        // The operator may have changed it, or be done with it.
        let Some(stored) = self.read_if_there(&path)? else { return Ok(()) };
        *object = sampler.update(&stored.to_string(), seed).map_err(no_sample)?;
        self.write(Method::PUT, &path, object).await?;
        self.settle().await?;

        if self.read_if_there(&path)?.is_some() {
            self.delete::<K>(DEFAULT_NAMESPACE, name).await?;
            self.settle().await?;
        }
        let Some(left) = self.read_if_there(&path)? else { return Ok(()) };
        Err(Error::Undeleted(serde_json::from_value(left["metadata"]["finalizers"].clone()).unwrap_or_default()))
    }

    async fn write(&self, method: Method, path: &str, object: &str) -> Result<Value, Error> {
        let url = format!("{path}?fieldManager={TEST_MANAGER}");
        let response = self.shared.backend.send(request(method, &url, "application/json", object.to_owned())).await;
        serde_json::from_slice(&error::body_of(response)?).map_err(Error::Json)
    }

    fn read_if_there(&self, path: &str) -> Result<Option<Value>, Error> {
        match self.read(path) {
            Err(error) if error.is_not_found() => Ok(None),
            object => object.map(Some),
        }
    }
}

fn no_sample(error: SampleError) -> Error {
    Error::Usage(error.to_string())
}
