//! The installation's secret key, which signs cookies and encrypts what the database must not hold in the clear.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use aws_lc_rs::{aead, digest, hmac};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone)]
pub struct Secret(hmac::Key);

/// 192 random bits, safe in URLs and cookie names.
pub fn random_token() -> String {
    BASE64.encode(rand::random::<[u8; 24]>())
}

pub fn fingerprint(bytes: &[u8]) -> String {
    BASE64.encode(digest::digest(&digest::SHA256, bytes))
}

impl Secret {
    pub fn new(text: &str) -> Result<Self> {
        ensure!(text.trim().len() >= 32, "the secret key needs at least 32 characters");
        Ok(Self(hmac::Key::new(hmac::HMAC_SHA256, text.trim().as_bytes())))
    }

    /// For data that is not kept.
    pub fn random() -> Self {
        Self(hmac::Key::new(hmac::HMAC_SHA256, &rand::random::<[u8; 32]>()))
    }

    /// Reads the key, making it first if the file does not exist.
    pub fn from_file(path: &Path) -> Result<Self> {
        if !path.exists() {
            // The temporary file is readable by its owner alone, and appears under its name only when whole.
            let mut file = tempfile::NamedTempFile::new_in(path.parent().context("the key file needs a folder")?)?;
            writeln!(file, "{}{}", random_token(), random_token())?;
            file.as_file().sync_all()?;
            if let Err(failure) = file.persist_noclobber(path) {
                ensure!(path.exists(), failure.error);
            }
        }
        Self::new(&std::fs::read_to_string(path)?)
    }

    /// Each purpose has its own key, so that nothing made for one can pass for another.
    fn derive(&self, purpose: &str) -> hmac::Tag {
        hmac::sign(&self.0, purpose.as_bytes())
    }

    /// A value that only this installation can compute from `subject`.
    pub fn tag(&self, purpose: &str, subject: &str) -> String {
        BASE64.encode(self.derive(&format!("tag\0{purpose}\0{subject}")))
    }

    pub fn has_tag(&self, purpose: &str, subject: &str, tag: &str) -> bool {
        aws_lc_rs::constant_time::verify_slices_are_equal(self.tag(purpose, subject).as_bytes(), tag.as_bytes()).is_ok()
    }

    /// A token that its holder can read but not change.
    pub fn sign(&self, purpose: &str, claims: &impl Serialize) -> Result<String> {
        let key = EncodingKey::from_secret(self.derive(purpose).as_ref())?;
        Ok(jsonwebtoken::encode(&Header::new(Algorithm::HS256), claims, &key)?)
    }

    /// Checks the signature only. Expiry is for the caller, who has the clock.
    pub fn verify<T: DeserializeOwned>(&self, purpose: &str, token: &str) -> Option<T> {
        let key = DecodingKey::from_secret(self.derive(purpose).as_ref()).ok()?;
        let mut validation = Validation::new(Algorithm::HS256);
        validation.required_spec_claims.clear();
        jsonwebtoken::decode(token, &key, &validation).ok().map(|data| data.claims)
    }

    pub fn encrypt(&self, text: &str) -> Result<String> {
        let mut data = text.as_bytes().to_vec();
        let nonce = self.cipher()?.seal_in_place_append_tag(aead::Aad::empty(), &mut data)?;
        Ok(BASE64.encode([nonce.as_ref().as_slice(), &data].concat()))
    }

    pub fn decrypt(&self, sealed: &str) -> Result<String> {
        let mut bytes = BASE64.decode(sealed)?;
        let (nonce, data) = bytes.split_at_mut_checked(aead::NONCE_LEN).context("the encrypted value is cut short")?;
        let text = self
            .cipher()?
            .open_in_place(aead::Nonce::try_assume_unique_for_key(nonce)?, aead::Aad::empty(), data)
            .map_err(|_| {
                anyhow!("this database was made with another secret key; restore secret.key or PEERLOOM_SECRET_KEY")
            })?;
        Ok(String::from_utf8(text.to_vec())?)
    }

    fn cipher(&self) -> Result<aead::RandomizedNonceKey> {
        Ok(aead::RandomizedNonceKey::new(&aead::AES_256_GCM, self.derive("stored secrets").as_ref())?)
    }
}
