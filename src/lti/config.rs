//! What an admin enters in Moodle, in the terms of LTI Dynamic Registration.

use serde_json::{Value, json};
use url::Url;

use super::names::SCOPES;

pub fn tool_config(public_url: &Url) -> Value {
    let at = |path: &str| format!("{}{path}", public_url.origin().ascii_serialization());
    json!({
        "application_type": "web",
        "client_name": "Peerloom",
        "grant_types": ["implicit", "client_credentials"],
        "response_types": ["id_token"],
        "initiate_login_uri": at("/lti/login"),
        "redirect_uris": [at("/lti/launch")],
        "jwks_uri": at("/lti/jwks"),
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": SCOPES.join(" "),
        "https://purl.imsglobal.org/spec/lti-tool-configuration": {
            "domain": public_url.authority(),
            "description": "Peer review with fair grades and reasons",
            "target_link_uri": at("/lti/launch"),
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [{ "type": "LtiResourceLinkRequest" }],
        },
    })
}
