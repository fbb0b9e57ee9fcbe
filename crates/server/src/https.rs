//! HTTPS with no proxy: a certificate from an ACME authority, renewed while the server runs.

use std::{
    fs,
    net::{IpAddr, SocketAddr},
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use axum::{
    Router,
    http::{Uri, header},
    response::{IntoResponse, Redirect, Response},
};
use futures_util::StreamExt;
use rustls_acme::{
    AcmeConfig, EventOk,
    acme::{ACME_TLS_ALPN_NAME, LETS_ENCRYPT_PRODUCTION_DIRECTORY},
    caches::DirCache,
};
use serde_json::json;
use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        ClientConfig, RootCertStore, ServerConfig,
        crypto::{CryptoProvider, ring},
        pki_types::{CertificateDer, DnsName, pem::PemObject},
    },
};

use crate::{logging, store::files};

#[derive(clap::Args)]
pub struct Https {
    /// Serve HTTPS at this name, with a certificate from Let's Encrypt, whose terms this accepts
    #[arg(long, env = "DOBBAR_DOMAIN", value_name = "NAME")]
    pub domain: Option<Domain>,
    /// Where plain HTTP is sent on to the domain [default: port 80]
    #[arg(long, requires = "domain", value_name = "ADDRESS")]
    pub redirect_from: Option<SocketAddr>,
    /// Ask this ACME authority for the certificate, in place of Let's Encrypt
    #[arg(long, requires = "domain", value_name = "URL")]
    acme_directory: Option<String>,
    /// The root certificate of a private authority's own HTTPS, as PEM
    #[arg(long, requires = "acme_directory", value_name = "FILE")]
    acme_root: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Domain(String);

impl FromStr for Domain {
    type Err = &'static str;

    /// Takes the site's whole address too.
    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let typed = typed.trim().to_ascii_lowercase();
        let name = typed.trim_start_matches("https://").trim_end_matches(['/', '.']);
        let is_name = DnsName::try_from(name).is_ok() && name.parse::<IpAddr>().is_err();
        is_name.then(|| Self(name.into())).ok_or("give a name such as play.example.org, in ASCII")
    }
}

impl Domain {
    /// Answers plain HTTP. It never uses the caller's own Host header.
    pub fn redirect(&self, port: u16) -> Router {
        let site = if port == 443 { self.0.clone() } else { format!("{}:{port}", self.0) };
        Router::new().fallback(async move |uri: Uri| {
            let path = uri.path_and_query().map(|it| it.as_str()).filter(|it| it.starts_with('/'));
            Redirect::permanent(&format!("https://{site}{}", path.unwrap_or("/")))
        })
    }
}

impl Https {
    /// Gives the acceptor, and the task that keeps its certificate fresh in `folder`.
    pub fn certify(
        &self,
        domain: &Domain,
        folder: &Path,
    ) -> Result<(TlsAcceptor, impl Future<Output = ()> + use<>)> {
        files::make_private_folder(folder)?;
        let mut config = AcmeConfig::new([&domain.0])
            .directory(self.acme_directory.as_deref().unwrap_or(LETS_ENCRYPT_PRODUCTION_DIRECTORY))
            .cache(DirCache::new(folder.to_owned()));
        if let Some(root) = &self.acme_root {
            let trust =
                trusting(root).with_context(|| format!("cannot read {}", root.display()))?;
            config = config.client_tls_config(trust.into());
        }
        let mut events = config.state();
        let mut tls = ServerConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_cert_resolver(events.resolver());
        // The authority checks the domain by a handshake on this same port.
        tls.alpn_protocols = vec![b"http/1.1".into(), ACME_TLS_ALPN_NAME.into()];
        let renewal = async move {
            while let Some(event) = events.next().await {
                let message = match event {
                    Ok(EventOk::DeployedCachedCert) => "using the stored certificate",
                    Ok(EventOk::DeployedNewCert) => "got a new certificate",
                    Ok(EventOk::CertCacheStore) => "stored the certificate",
                    Ok(EventOk::AccountCacheStore) => "stored the authority's account",
                    Err(cause) => {
                        logging::error(NO_CERTIFICATE, cause);
                        continue;
                    }
                };
                logging::info(json!({"message": message}));
            }
        };
        Ok((Arc::new(tls).into(), renewal))
    }
}

/// Tells browsers never to try plain HTTP here again.
pub async fn insist(response: Response) -> impl IntoResponse {
    ([(header::STRICT_TRANSPORT_SECURITY, "max-age=31536000")], response)
}

const NO_CERTIFICATE: &str =
    "could not get a certificate: check that the domain leads here, and that port 443 is open";

#[allow(deprecated, reason = "it lacks post-quantum key exchange, but is what the app uses too")]
fn provider() -> Arc<CryptoProvider> {
    ring::default_provider().into()
}

fn trusting(root: &Path) -> Result<ClientConfig> {
    let mut roots = RootCertStore::empty();
    for certificate in CertificateDer::pem_slice_iter(&fs::read(root)?) {
        roots.add(certificate?)?;
    }
    ensure!(!roots.is_empty(), "it has no certificate");
    Ok(ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth())
}
