//! The server's certificate, read again whenever its files change.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;
use std::{fs, thread};

use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{self, ServerConfig};

use crate::routes::Routes;

/// Reading the contents sees every kind of change: a swapped symlink, a rename, a write within one clock tick.
const POLL: Duration = Duration::from_millis(500);

/// The chain and the key, or why they cannot be read.
type Contents = Result<(Vec<u8>, Vec<u8>), String>;

pub struct TlsFiles {
    pub certificate: PathBuf,
    pub key: PathBuf,
}

impl TlsFiles {
    fn read(&self) -> Contents {
        let read = |path: &Path| fs::read(path).map_err(|error| format!("cannot read {path:?}: {error}"));
        Ok((read(&self.certificate)?, read(&self.key)?))
    }

    fn acceptor(&self, contents: &Contents) -> Result<TlsAcceptor, String> {
        let Self { certificate: chain_path, key: key_path } = self;
        let (chain, key) = contents.as_ref().map_err(String::clone)?;
        // The PEM reader's own errors can quote a line of the key.
        let chain = CertificateDer::pem_slice_iter(chain).collect::<Result<Vec<_>, _>>().ok();
        let chain = chain.filter(|chain| !chain.is_empty());
        let chain = chain.ok_or_else(|| format!("{chain_path:?} holds no whole PEM certificate chain"))?;
        let key = PrivateKeyDer::from_pem_slice(key);
        let key = key.map_err(|_| format!("{key_path:?} holds no whole, unencrypted PEM private key"))?;
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but aws-lc would slow every first build")]
        let provider = rustls::crypto::ring::default_provider();
        let mut config = ServerConfig::builder_with_provider(Arc::new(provider))
            .with_safe_default_protocol_versions()
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
            .map_err(|error| match error {
                rustls::Error::InconsistentKeys(_) => format!("{key_path:?} is not the key of {chain_path:?}"),
                error => format!("cannot use {chain_path:?} with {key_path:?}: {error}"),
            })?;
        config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
        Ok(TlsAcceptor::from(Arc::new(config)))
    }
}

#[derive(Clone)]
pub(super) struct Certificates(Arc<RwLock<TlsAcceptor>>);

impl Certificates {
    /// Loads the pair, and keeps watching it for as long as the process runs.
    pub fn watch(files: TlsFiles, routes: Arc<Routes>) -> Result<Self, String> {
        let seen = files.read();
        let certificates = Self(Arc::new(RwLock::new(files.acceptor(&seen)?)));
        let watcher = certificates.clone();
        let thread = thread::Builder::new().name("certificates".to_owned());
        thread.spawn(move || watcher.follow(&files, seen, &routes)).map_err(super::cannot_start)?;
        Ok(certificates)
    }

    pub fn current(&self) -> TlsAcceptor {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn follow(&self, files: &TlsFiles, mut seen: Contents, routes: &Routes) {
        loop {
            thread::sleep(POLL);
            let contents = files.read();
            if contents == seen {
                continue;
            }
            seen = contents;
            let loaded = files.acceptor(&seen);
            routes.metrics.reloads[usize::from(loaded.is_ok())].fetch_add(1, Relaxed);
            match loaded {
                Ok(acceptor) => {
                    *self.0.write().unwrap_or_else(PoisonError::into_inner) = acceptor;
                    routes.log.info("certificate reloaded", &[]);
                }
                Err(problem) => routes.log.error("certificate not reloaded", &[("detail", &problem)]),
            }
        }
    }
}
