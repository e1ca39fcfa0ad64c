//! Workshop's web services. The token goes only to addresses under the platform's issuer, and never into a URL.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;
use url::Url;

use super::definition::Definition;
use super::{Assessment, EVALUATION, Evaluation, Groups, Submission, Workshop, deadline, html, task};
use crate::files::documents::{MAX_MEGABYTES, Unreadable};
use crate::language::{Phrase, say};
use crate::lti::grades::{Entry, Posted, Score};
use crate::lti::{Reply, ServiceError};

/// What follows this in a submission's feedback is ours, and what comes before it is a teacher's.
const HEADING: &str = "<h5>Peerloom</h5>";

pub struct Service {
    http: reqwest::Client,
    site: String,
    token: String,
}

/// A submission before its files and assessments are fetched.
pub struct Listed {
    pub submission: Submission,
    /// Each file's address and size.
    pub files: Vec<(String, u64)>,
}

pub fn is_token(text: &str) -> bool {
    text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The `id` in the address of a Workshop on this site.
pub fn module_in(address: &str, issuer: &str) -> Option<i64> {
    let url = Url::parse(address.trim()).ok()?;
    let page = Url::parse(&format!("{}/mod/workshop/view.php", issuer.trim_end_matches('/'))).ok()?;
    let id = url.query_pairs().find(|(name, _)| name == "id")?.1.parse().ok();
    id.filter(|_| url.origin() == page.origin() && url.path() == page.path())
}

fn refused<T>(why: Phrase) -> Result<T, ServiceError> {
    Err(ServiceError::Refused(why))
}

fn list(value: &Value) -> Result<&Vec<Value>, ServiceError> {
    value.as_array().ok_or(ServiceError::Nonsense)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn whole(value: &Value) -> Result<i64, ServiceError> {
    value.as_i64().ok_or(ServiceError::Nonsense)
}

/// Moodle gives 0 for someone whom the token's user may not know.
fn person(value: &Value, capability: &str) -> Result<String, ServiceError> {
    match whole(value)? {
        0 => refused(say("moodle-withholds-who-wrote-what").with("capability", capability)),
        id => Ok(id.to_string()),
    }
}

fn split_feedback(submission: &Value) -> (&str, Option<&str>) {
    let feedback = text(&submission["feedbackauthor"]);
    feedback.split_once(HEADING).map_or((feedback, None), |(theirs, ours)| (theirs, Some(ours)))
}

impl Service {
    pub fn new(http: reqwest::Client, issuer: &str, token: String) -> Self {
        Self { http, site: issuer.trim_end_matches('/').to_owned(), token }
    }

    /// Moodle answers 200 to a failure too.
    async fn call(&self, function: &str, parameters: &[(&str, String)]) -> Result<Value, ServiceError> {
        let function =
            if function.starts_with("core_") { function.to_owned() } else { format!("mod_workshop_{function}") };
        let general = [
            ("wstoken", self.token.clone()),
            ("wsfunction", function.clone()),
            ("moodlewsrestformat", "json".to_owned()),
        ];
        let post =
            self.http.post(format!("{}/webservice/rest/server.php", self.site)).form(&[&general, parameters].concat());
        let reply = Reply::fetch(post).await?;
        if reply.status == 403 {
            return refused(say("moodles-web-services-or-rest-protocol"));
        }
        let reply: Value = reply.json()?;
        match reply["errorcode"].as_str() {
            None => Ok(reply),
            Some("invalidtoken") => refused(say("moodle-does-not-know-token")),
            Some("accessexception") => refused(say("token-has-expired").with("function", function)),
            Some("invalidrecord" | "invalidrecordunknown") => Err(ServiceError::Gone),
            Some("invalidparameter") => Err(ServiceError::Status { status: 400, retry_after: None }),
            Some("sitemaintenance") => Err(ServiceError::Status { status: 503, retry_after: None }),
            Some(code) => refused(
                say("moodle-refused-function-code")
                    .with("function", function)
                    .with("code", code.chars().take(40).collect::<String>()),
            ),
        }
    }

    /// It is looked for among the course's own, so no other course's can be read.
    pub async fn workshop(&self, course: &str, module: i64) -> Result<Workshop, ServiceError> {
        let reply = self.call("get_workshops_by_courses", &[("courseids[0]", course.to_owned())]).await?;
        let ours = |it: &&Value| it["coursemodule"] == module && course.parse().ok() == it["course"].as_i64();
        let Some(it) = list(&reply["workshops"])?.iter().find(ours) else {
            return refused(say("this-course-has-no-such-workshop"));
        };
        let maximum = |name: &str| it[name].as_f64().ok_or(ServiceError::Nonsense);
        // The list has the activity's own mode, which one that the course forces overrules.
        let mode = self.call("core_group_get_activity_groupmode", &[("cmid", module.to_string())]).await?;
        Ok(Workshop {
            id: whole(&it["id"])?,
            module,
            name: html::to_text(text(&it["name"])),
            task: task(["instructauthors", "intro", "name"].map(|name| text(&it[name]))),
            guidance: html::to_text(text(&it["instructreviewers"])),
            strategy: text(&it["strategy"]).to_owned(),
            phase: whole(&it["phase"])?.clamp(0, 100) as u8,
            maxima: (maximum("grade")?, maximum("gradinggrade")?),
            submissions_end: it["submissionend"].as_i64().and_then(deadline),
            assessments_end: it["assessmentend"].as_i64().and_then(deadline),
            groups: match whole(&mode["groupmode"])? {
                0 => Groups::None,
                2 => Groups::Visible,
                _ => Groups::Separate,
            },
            form: None,
        })
    }

    /// All at once, by id, because Moodle's paging repeats and skips rows.
    pub async fn submissions(&self, workshop: &Workshop) -> Result<Vec<Listed>, ServiceError> {
        let id = [("workshopid", workshop.id.to_string())];
        // Without these rights Moodle leaves things out and does not say so.
        let rights = self.call("get_workshop_access_information", &id).await?;
        if let Some(lacking) =
            ["viewallsubmissions", "viewallassessments"].iter().find(|right| rights[format!("can{right}")] != true)
        {
            return refused(say("tokens-user-needs-capability-mod-workshop").with("lacking", lacking));
        }
        // It also lists just one group's work to someone who may not see all groups.
        if workshop.groups != Groups::None && self.allowed_groups(workshop).await?["canaccessallgroups"] != true {
            return refused(say("this-course-has-groups"));
        }
        let listed = |it: &Value| {
            let files = ["attachmentfiles", "contentfiles"].iter().filter_map(|area| it[area].as_array()).flatten();
            let evaluation = Evaluation {
                grade: it["grade"].as_f64(),
                overridden: it["gradeover"].as_f64(),
                feedback: html::to_text(split_feedback(it).0),
            };
            let submission = Submission {
                id: whole(&it["id"])?,
                author: person(&it["authorid"], "viewauthornames")?,
                modified_at: whole(&it["timemodified"])?,
                text: html::to_text(text(&it["content"])),
                evaluation: it.get("gradeover").map(|_| evaluation),
                ..Submission::default()
            };
            Ok(Listed {
                submission,
                files: files
                    .map(|file| (text(&file["fileurl"]).to_owned(), file["filesize"].as_u64().unwrap_or(0)))
                    .collect(),
            })
        };
        let reply = self.call("get_submissions", &id).await?;
        let mut all: Vec<Listed> =
            list(&reply["submissions"])?.iter().map(listed).collect::<Result<_, ServiceError>>()?;
        all.sort_by_key(|it| it.submission.id);
        Ok(all)
    }

    /// The group of each submission that has one. An author who is in several counts in the oldest.
    pub async fn groups(&self, workshop: &Workshop) -> Result<HashMap<i64, i64>, ServiceError> {
        let reply = self.allowed_groups(workshop).await?;
        let groups = list(&reply["groups"])?.iter().map(|it| whole(&it["id"])).collect::<Result<BTreeSet<_>, _>>()?;
        let mut found = HashMap::new();
        for group in groups {
            let wanted = [("workshopid", workshop.id.to_string()), ("groupid", group.to_string())];
            for submission in list(&self.call("get_submissions", &wanted).await?["submissions"])? {
                found.entry(whole(&submission["id"])?).or_insert(group);
            }
        }
        Ok(found)
    }

    async fn allowed_groups(&self, workshop: &Workshop) -> Result<Value, ServiceError> {
        self.call("core_group_get_activity_allowed_groups", &[("cmid", workshop.module.to_string())]).await
    }

    /// The id of any allocation, and the assessments that are filled in, each with its overall feedback.
    pub async fn assessments(&self, submission: i64) -> Result<(Option<i64>, Vec<(Assessment, String)>), ServiceError> {
        let reply = self.call("get_submission_assessments", &[("submissionid", submission.to_string())]).await?;
        let all = list(&reply["assessments"])?;
        let mut filled = Vec::new();
        for (it, grade) in all.iter().filter_map(|it| Some((it, it["grade"].as_f64()?))) {
            let id = whole(&it["id"])?;
            let reviewer = person(&it["reviewerid"], "viewreviewernames")?;
            let weight = whole(&it["weight"])? as f64;
            let assessment = Assessment {
                id,
                reviewer,
                weight,
                modified_at: it["timemodified"].as_i64().unwrap_or(0),
                grade,
                filled: None,
            };
            filled.push((assessment, html::to_text(text(&it["feedbackauthor"]))));
        }
        Ok((all.first().and_then(|it| it["id"].as_i64()), filled))
    }

    pub async fn definition(&self, assessment: i64) -> Result<Definition, ServiceError> {
        Ok(Definition::new(
            &self.call("get_assessment_form_definition", &[("assessmentid", assessment.to_string())]).await?,
        ))
    }

    pub async fn download(&self, address: &str, size: u64) -> Result<Result<Vec<u8>, Unreadable>, ServiceError> {
        let below = Url::parse(&format!("{}/webservice/pluginfile.php", self.site))
            .map_err(|_| ServiceError::ForeignAddress)?;
        let ours = |url: &Url| url.origin() == below.origin() && url.path().starts_with(below.path());
        let url = Url::parse(address).ok().filter(ours).ok_or(ServiceError::ForeignAddress)?;
        if size > (MAX_MEGABYTES as u64) << 20 {
            return Ok(Err(Unreadable::TooLarge));
        }
        let reply = Reply::fetch(self.http.post(url).form(&[("token", &self.token)])).await?;
        match reply.json::<Value>() {
            Ok(failure) if failure["errorcode"].is_string() && reply.body.len() as u64 != size => {
                refused(say("moodle-refused-file"))
            }
            _ if reply.status.is_success() => Ok(Ok(reply.body)),
            _ => Err(reply.failure()),
        }
    }

    async fn submission(&self, id: i64) -> Result<Value, ServiceError> {
        match self.call("get_submission", &[("submissionid", id.to_string())]).await {
            Err(ServiceError::Gone) => refused(say("this-submission-has-been-deleted-from-workshop")),
            reply => reply?.get_mut("submission").map(Value::take).ok_or(ServiceError::Nonsense),
        }
    }

    /// A submission's grade override, with our part of its feedback.
    pub async fn read_entry(&self, submission: i64) -> Result<Entry, ServiceError> {
        let it = self.submission(submission).await?;
        let comment = split_feedback(&it).1.map(html::to_text);
        Ok(match (it["gradeover"].as_f64(), comment) {
            (Some(points), comment) => {
                Entry::Graded(Score { points, out_of: 100.0, comment: comment.unwrap_or_default() })
            }
            // A teacher has taken our grade away.
            (None, Some(_)) => Entry::Blank,
            (None, None) => Entry::Absent,
        })
    }

    /// Whatever is not sent would be reset, so the teacher's feedback and the published flag are sent back as they are.
    pub async fn post_score(
        &self,
        workshop: &Workshop,
        submission: i64,
        score: &Score,
    ) -> Result<Posted, ServiceError> {
        if workshop.phase != EVALUATION || workshop.maxima.0 <= 0.0 {
            return Ok(Posted::NotNow);
        }
        let before = self.submission(submission).await?;
        let points = score.points / score.out_of * workshop.maxima.0;
        let send = async |grade: String| {
            let feedback = format!("{}{HEADING}{}", split_feedback(&before).0, html::from_text(&score.comment));
            let published = u8::from(before["published"] == true).to_string();
            let kept = [
                ("submissionid", submission.to_string()),
                ("feedbacktext", feedback),
                ("feedbackformat", "1".to_owned()),
                ("published", published),
            ];
            self.call("evaluate_submission", &[&kept[..], &[("gradeover", grade)]].concat()).await
        };
        // Moodle rejects a decimal point here, and takes an exponent. Should that end, whole points still work.
        let reply = match send(format!("{:.0}e-8", (points * 1e8).floor())).await {
            Err(ServiceError::Status { status: 400, .. }) => {
                send(format!("{:.0}", points.round().min(workshop.maxima.0.floor()))).await
            }
            reply => reply,
        };
        if reply?["status"] == true { Ok(Posted::Accepted) } else { refused(say("workshop-refused-grade")) }
    }
}
