//! Names and Role Provisioning: who is in a course.

use serde::Deserialize;
use serde_json::Value;

use super::client::service_url;
use super::launch::{Person, id};
use super::names::{ROSTER_SCOPE, ROSTER_TYPE};
use super::{Client, Platform, ServiceError};

#[derive(Deserialize)]
struct Page {
    members: Vec<Value>,
}

impl Client {
    /// The course's active members.
    ///
    /// The list is not narrowed to an activity (`rlid`), because in Moodle a date restriction that has passed empties it.
    pub async fn roster(&self, platform: &Platform, url: &str) -> Result<Vec<Person>, ServiceError> {
        let pages: Vec<Page> = self.pages(platform, ROSTER_SCOPE, service_url(url)?, ROSTER_TYPE).await?;
        let active = |member: &&Value| member["status"].as_str().is_none_or(|status| status == "Active");
        let person = |member: &Value| Some(Person::read(id(&member["user_id"])?, member, &member["roles"]));
        let people: Option<Vec<Person>> =
            pages.iter().flat_map(|page| &page.members).filter(active).map(person).collect();
        people.ok_or(ServiceError::Nonsense)
    }
}
