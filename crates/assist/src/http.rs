//! What every connection of ours has in common.

use std::sync::Arc;

use ureq::{
    Agent,
    config::ConfigBuilder,
    tls::{RootCerts, TlsConfig},
    typestate::AgentScope,
};

/// Trusts the certificates that the system trusts.
pub fn config() -> ConfigBuilder<AgentScope> {
    #[allow(deprecated, reason = "it lacks only post-quantum key exchange, and needs no C toolchain")]
    let cryptography = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(cryptography));
    Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("clipwright/", env!("CARGO_PKG_VERSION")))
}
