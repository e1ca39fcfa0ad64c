//! Checking the claims of a launch, and what is kept of them.

use serde_json::Value;
use url::Url;

use super::LaunchError;
use super::login::check_target;
use super::names::{CLAIM, DEEP_LINKING_CLAIM, GRADES_CLAIM, HISTORY, MEMBERSHIP, ORIGIN, ROSTER_CLAIM, START};
use super::{DeepLinking, Platform};
use crate::clock::{MINUTE, Time};

/// How far the platform's clock may be from ours.
const LEEWAY: i64 = MINUTE;
/// The specification's limit on identifiers. Longer names and titles are cut to it.
const MAX_TEXT: usize = 255;
const MESSAGES: [&str; 3] = ["LtiResourceLinkRequest", "LtiSubmissionReviewRequest", "LtiDeepLinkingRequest"];

/// What a list of roles allows in a course.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Learner,
    Instructor,
}

/// Someone in a launch or a roster. The platform may withhold everything but the id.
#[derive(Debug, Clone, PartialEq)]
pub struct Person {
    pub subject: String,
    pub name: Option<String>,
    pub email: Option<String>,
    /// The institution's own number for them.
    pub id_number: Option<String>,
    pub username: Option<String>,
    pub role: Option<Role>,
}

#[derive(Debug, Clone)]
pub struct Launch {
    pub person: Person,
    pub deployment_id: String,
    pub context_id: Option<String>,
    pub context_title: Option<String>,
    /// The contexts that this one was copied from.
    pub history: Option<String>,
    /// From the person's profile. Moodle gives "99" for one who has chosen none.
    pub time_zone: Option<String>,
    /// In Moodle's form, such as "es_mx".
    pub locale: Option<String>,
    pub target: Target,
    /// The activity's own gradebook column, where the platform names one.
    pub column_url: Option<String>,
    pub columns_url: Option<String>,
    pub roster_url: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Target {
    Link(Link),
    /// A teacher is adding an activity, and chooses what it is to be.
    Choice(DeepLinking),
}

#[derive(Debug, Clone)]
pub struct Link {
    pub id: String,
    pub title: Option<String>,
    /// The id in its address in Moodle. Only the login has it, and that is not signed.
    pub module: Option<i64>,
    /// What deep linking gave it, and every copy of it.
    pub start: Option<String>,
    pub origin: Option<String>,
    /// Whose work the gradebook asks for. The platform has not checked that this user may see it.
    pub for_user: Option<String>,
}

/// What the login that this launch answers had fixed.
pub struct Expected<'a> {
    pub platform: &'a Platform,
    pub nonce: &'a str,
    pub tool_url: &'a Url,
}

impl Launch {
    /// Checks claims whose signature is already verified. Only what the specification requires is required.
    pub fn from_claims(claims: &Value, expected: &Expected, now: Time) -> Result<Self, LaunchError> {
        let lti = |name: &str| &claims[format!("{CLAIM}{name}")];
        if !claims.as_object().is_some_and(|claims| claims.keys().any(|name| name.starts_with(CLAIM))) {
            return Err(LaunchError::NotLti);
        }
        check_token(claims, expected, now)?;
        match (label(lti("version")), label(lti("message_type"))) {
            (Some(version), _) if version != "1.3.0" => return Err(LaunchError::WrongVersion(version)),
            (_, Some(kind)) if !MESSAGES.contains(&kind.as_str()) => {
                return Err(LaunchError::UnsupportedMessage(kind));
            }
            _ => {}
        }
        let choosing = lti("message_type") == MESSAGES[2];
        let settings = &claims[format!("{DEEP_LINKING_CLAIM}deep_linking_settings")];
        let required = [
            ("version", lti("version")),
            ("message_type", lti("message_type")),
            ("deployment_id", lti("deployment_id")),
            ("target_link_uri", lti("target_link_uri")),
            if choosing {
                ("deep_link_return_url", &settings["deep_link_return_url"])
            } else {
                ("resource_link.id", &lti("resource_link")["id"])
            },
            ("sub", &claims["sub"]),
        ];
        let mut missing: Vec<&str> =
            required.iter().filter(|(_, value)| text(value).is_none()).map(|claim| claim.0).collect();
        missing.extend((!lti("roles").is_array()).then_some("roles"));
        if !missing.is_empty() {
            return Err(LaunchError::Missing(missing));
        }
        check_target(&text(lti("target_link_uri")).unwrap_or_default(), expected.tool_url)?;
        let required_id = |name, value| id(value).ok_or(LaunchError::BadId(name));
        let context = &lti("context")["id"];
        Ok(Self {
            person: Person::read(required_id("sub", &claims["sub"])?, claims, lti("roles")),
            deployment_id: required_id("deployment_id", lti("deployment_id"))?,
            context_id: text(context).map(|_| required_id("context.id", context)).transpose()?,
            context_title: label(&lti("context")["title"]),
            history: label(&lti("custom")[HISTORY]),
            time_zone: label(&lti("custom")[super::names::ZONE]),
            locale: label(&lti("launch_presentation")["locale"]),
            target: match choosing {
                true => Target::Choice(DeepLinking::read(settings, expected.platform)?),
                false => Target::Link(Link {
                    id: required_id("resource_link.id", &lti("resource_link")["id"])?,
                    title: label(&lti("resource_link")["title"]),
                    module: None,
                    start: id(&lti("custom")[START]),
                    origin: id(&lti("custom")[ORIGIN]),
                    for_user: id(&lti("for_user")["user_id"]),
                }),
            },
            column_url: address(&claims[GRADES_CLAIM]["lineitem"]),
            columns_url: address(&claims[GRADES_CLAIM]["lineitems"]),
            roster_url: address(&claims[ROSTER_CLAIM]["context_memberships_url"]),
        })
    }
}

/// The rules of OpenID Connect for any id token.
fn check_token(claims: &Value, expected: &Expected, now: Time) -> Result<(), LaunchError> {
    let client_id = expected.platform.client_id.as_str();
    let audiences = claims["aud"].as_array().map_or(std::slice::from_ref(&claims["aud"]), Vec::as_slice);
    let time =
        |name: &'static str| claims[name].as_f64().map(|time| time as i64).ok_or(LaunchError::Missing(vec![name]));
    if claims["iss"] != expected.platform.issuer.as_str() {
        return Err(LaunchError::WrongIssuer);
    } else if !audiences.iter().any(|audience| audience == client_id) {
        return Err(LaunchError::WrongAudience);
    } else if (audiences.len() > 1 || !claims["azp"].is_null()) && claims["azp"] != client_id {
        return Err(LaunchError::WrongParty);
    }
    let past = now.saturating_sub(time("exp")?);
    let ahead = time("iat")?.max(time("nbf").unwrap_or(0)).saturating_sub(now);
    if past > LEEWAY {
        Err(LaunchError::Expired(past))
    } else if ahead > LEEWAY {
        Err(LaunchError::NotYetValid(ahead))
    } else if claims["nonce"] != expected.nonce {
        Err(LaunchError::WrongNonce)
    } else {
        Ok(())
    }
}

impl Person {
    /// Reads a launch's claims or a roster's member.
    pub(super) fn read(subject: String, fields: &Value, roles: &Value) -> Self {
        let parts: Vec<String> = ["given_name", "family_name"].iter().filter_map(|part| label(&fields[part])).collect();
        let name = label(&fields["name"]).or_else(|| (!parts.is_empty()).then(|| parts.join(" ")));
        let role = roles.as_array().into_iter().flatten().filter_map(Value::as_str).filter_map(course_role).max();
        let lti = |claim: &str, name: &str| id(&fields[format!("{CLAIM}{claim}")][name]);
        let id_number = lti("lis", "person_sourcedid").or_else(|| id(&fields["lis_person_sourcedid"]));
        let username = lti("ext", "user_username").or_else(|| id(&fields["ext_user_username"]));
        Self { subject, name, email: label(&fields["email"]), id_number, username, role }
    }
}

/// Roles in the institution or the system grant nothing in a course.
fn course_role(role: &str) -> Option<Role> {
    let name = role.strip_prefix(MEMBERSHIP).map_or(role, |rest| rest.trim_start_matches(['#', '/']));
    match name.split('#').next() {
        Some("Instructor") => Some(Role::Instructor),
        Some("Learner") => Some(Role::Learner),
        _ => None,
    }
}

/// Moodle sends an empty string for some absent values, and some platforms send ids as numbers.
fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// An identifier is taken whole or not at all: a mended one could be someone else's.
pub(super) fn id(value: &Value) -> Option<String> {
    text(value).filter(|id| id.chars().count() <= MAX_TEXT && !id.contains(char::is_control))
}

fn label(value: &Value) -> Option<String> {
    text(value).map(|text| crate::text::clean(text.trim()).chars().take(MAX_TEXT).collect())
}

pub(super) fn address(value: &Value) -> Option<String> {
    Url::parse(value.as_str()?).ok().map(String::from)
}
