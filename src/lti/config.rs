//! What an admin enters in Moodle, in the terms of LTI Dynamic Registration.

use serde_json::{Value, json};
use url::Url;

use super::names::{HISTORY, SCOPES, TOOL_CONFIGURATION, ZONE};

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
        "logo_uri": at("/static/logo.svg"),
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": SCOPES.join(" "),
        TOOL_CONFIGURATION: {
            "domain": public_url.authority(),
            "description": "Peer review and short answers, with fair grades and reasons",
            "target_link_uri": at("/lti/launch"),
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "custom_parameters": { HISTORY: "$Context.id.history", ZONE: "$Person.address.timezone" },
            "messages": [
                { "type": "LtiResourceLinkRequest" },
                { "type": "LtiDeepLinkingRequest", "target_link_uri": at("/lti/launch") },
                { "type": "LtiSubmissionReviewRequest" },
            ],
        },
    })
}
