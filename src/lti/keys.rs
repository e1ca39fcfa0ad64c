//! An RSA key that signs messages.

use anyhow::Result;
use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::rsa::{KeyPair, KeySize};
use aws_lc_rs::signature::KeyPair as _;
use jsonwebtoken::jwk::{Jwk, PublicKeyUse, ThumbprintHash};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde::Serialize;

#[derive(Clone)]
pub struct SigningKey {
    private: EncodingKey,
    public: Jwk,
}

impl SigningKey {
    /// A new private key, as PEM.
    pub fn generate() -> Result<String> {
        let der = KeyPair::generate(KeySize::Rsa2048)?.as_der()?;
        Ok(pem::encode(&pem::Pem::new("PRIVATE KEY", der.as_ref())))
    }

    pub fn from_pem(pem: &str) -> Result<Self> {
        let private = EncodingKey::from_rsa_pem(pem.as_bytes())?;
        let mut public = Jwk::from_encoding_key(&private, Algorithm::RS256)?;
        public.common.key_id = Some(public.thumbprint(ThumbprintHash::SHA256)?);
        public.common.public_key_use = Some(PublicKeyUse::Signature);
        Ok(Self { private, public })
    }

    /// The public half of a private key, as PEM, for pasting into a platform.
    pub fn public_pem(private_pem: &str) -> Result<String> {
        let der = KeyPair::from_pkcs8(pem::parse(private_pem)?.contents())?.public_key().as_der()?;
        let unix = pem::EncodeConfig::new().set_line_ending(pem::LineEnding::LF);
        Ok(pem::encode_config(&pem::Pem::new("PUBLIC KEY", der.as_ref()), unix))
    }

    pub fn id(&self) -> String {
        self.public.common.key_id.clone().unwrap_or_default()
    }

    pub fn key_set(keys: &[Self]) -> serde_json::Value {
        serde_json::json!({ "keys": keys.iter().map(|key| &key.public).collect::<Vec<_>>() })
    }

    pub fn header(&self) -> Header {
        let mut header = Header::new(Algorithm::RS256);
        header.kid.clone_from(&self.public.common.key_id);
        header
    }

    pub fn sign(&self, header: &Header, claims: &impl Serialize) -> jsonwebtoken::errors::Result<String> {
        jsonwebtoken::encode(header, claims, &self.private)
    }
}
