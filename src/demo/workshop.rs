//! The stand-in's Workshops, with a rubric or comments only, and their web services.

use std::collections::{BTreeSet, HashMap};

use actix_web::{HttpResponse, web};
use serde_json::{Value, json};

use super::{Site, State};
use crate::moodle::EVALUATION;

/// It opens every course, as a manager's would.
pub const TOKEN: &str = "0123456789abcdef0123456789abcdef";
/// A Workshop's address has this much more than its number, a submission's id counts on from its Workshop's, and so on.
const FIRST_MODULE: usize = 100;
const SUBMISSIONS: usize = 1_000_000;
const ASSESSMENTS: usize = 100;

#[derive(Debug, Clone, Default)]
pub struct Workshop {
    pub course: usize,
    pub task: String,
    pub phase: u8,
    pub maxima: (f64, f64),
    /// Each with its levels, worth 0, 1, 2… If none has any, the form takes only comments.
    pub criteria: Vec<(String, Vec<String>)>,
    pub submissions: Vec<Submission>,
    pub separates_groups: bool,
    /// It has visible groups, and the token's user may not see them all.
    pub hides_groups: bool,
    /// As a later Moodle might.
    pub rejects_exponents: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Submission {
    pub author: usize,
    /// Of its author, from 1.
    pub groups: Vec<usize>,
    pub html: String,
    pub files: Vec<Vec<u8>>,
    pub modified_at: i64,
    pub overridden: Option<f64>,
    pub feedback: String,
    pub published: bool,
    pub assessments: Vec<Assessment>,
}

#[derive(Debug, Clone, Default)]
pub struct Assessment {
    pub reviewer: usize,
    pub weight: u8,
    /// Empty until it is filled in.
    pub levels: Vec<usize>,
}

type Fields = web::Form<HashMap<String, String>>;

pub(super) fn register(config: &mut web::ServiceConfig) {
    config
        .route("/webservice/rest/server.php", web::post().to(serve))
        .route("/webservice/pluginfile.php/{id}/{file}", web::post().to(download));
}

impl Site {
    pub fn workshop_url(&self, workshop: usize) -> String {
        self.platform().page("workshop", (FIRST_MODULE + workshop) as i64)
    }
}

fn failure(code: &str) -> Value {
    json!({ "exception": "moodle_exception", "errorcode": code, "message": code })
}

async fn serve(site: web::Data<Site>, fields: Fields) -> HttpResponse {
    let mut state = site.state();
    let text = |name: &str| fields.get(name).map_or("", String::as_str);
    let function = text("wsfunction").trim_start_matches("mod_workshop_");
    if state.down || state.calls.len() >= state.call_limit {
        return HttpResponse::ServiceUnavailable().finish();
    }
    state.calls.push(function.to_owned());
    let reply = if text("wstoken") == TOKEN {
        answer(&mut state, site.url(), function, &text)
    } else {
        Some(failure("invalidtoken"))
    };
    HttpResponse::Ok().json(reply.unwrap_or_else(|| failure("invalidrecord")))
}

fn answer<'a>(state: &mut State, site: &str, function: &str, text: &dyn Fn(&str) -> &'a str) -> Option<Value> {
    let number = |name| text(name).parse::<usize>().ok();
    if function == "get_workshops_by_courses" {
        let own = state.workshops.iter().enumerate().filter(|(_, it)| Some(it.course) == number("courseids[0]"));
        return Some(json!({ "workshops": own.map(|(id, it)| it.describe(id)).collect::<Vec<_>>() }));
    }
    if let Some(function) = function.strip_prefix("core_group_get_activity_") {
        let workshop = state.workshops.get(number("cmid")?.checked_sub(FIRST_MODULE)?)?;
        let groups: BTreeSet<_> = workshop.submissions.iter().flat_map(|it| &it.groups).collect();
        let groups: Vec<_> = groups.iter().rev().map(|id| json!({ "id": id })).collect();
        return Some(match function {
            "groupmode" => {
                json!({ "groupmode": if workshop.separates_groups { 1 } else { 2 * u8::from(workshop.hides_groups) } })
            }
            _ => json!({ "groups": groups, "canaccessallgroups": !workshop.hides_groups }),
        });
    }
    let id = number("submissionid")
        .or(number("assessmentid").map(|id| id / ASSESSMENTS))
        .or(number("workshopid").map(|id| id * SUBMISSIONS + 1))?;
    let workshop = state.workshops.get_mut(id / SUBMISSIONS)?;
    let at = (id % SUBMISSIONS).checked_sub(1)?;
    Some(match function {
        "get_workshop_access_information" => json!({ "canviewallsubmissions": true, "canviewallassessments": true }),
        "get_submissions" => {
            let all = workshop.submissions.iter().zip(id..);
            let wanted = all.filter(|(it, _)| number("groupid").is_none_or(|group| it.groups.contains(&group)));
            json!({ "submissions": wanted.map(|(it, id)| workshop.submission(it, id, site)).collect::<Vec<_>>() })
        }
        "get_submission" => json!({ "submission": workshop.submission(workshop.submissions.get(at)?, id, site) }),
        "get_submission_assessments" => {
            let describe = |(it, id): (&Assessment, usize)| json!({ "id": id, "reviewerid": it.reviewer, "weight": it.weight, "grade": workshop.grade(it), "timemodified": 1, "feedbackauthor": "<p>Add a <b>source</b>.</p>" });
            json!({ "assessments": workshop.submissions.get(at)?.assessments.iter().zip(id * ASSESSMENTS..).map(describe).collect::<Vec<_>>() })
        }
        "get_assessment_form_definition" => {
            workshop.definition(workshop.submissions.get(at)?.assessments.get(number("assessmentid")? % ASSESSMENTS)?)
        }
        "evaluate_submission" if text("gradeover").contains(if workshop.rejects_exponents { 'e' } else { '.' }) => {
            failure("invalidparameter")
        }
        "evaluate_submission" => {
            // What is left out is reset, and outside one phase the grade is dropped without a word.
            let submission = workshop.submissions.get_mut(at)?;
            submission.published = text("published") == "1";
            if workshop.phase == EVALUATION {
                submission.overridden = text("gradeover")
                    .parse::<f64>()
                    .ok()
                    .map(|points| (points / workshop.maxima.0 * 1e7).round() / 1e5);
                submission.feedback = text("feedbacktext").replace("<br>", "<br />");
            }
            json!({ "status": true, "warnings": [] })
        }
        _ => failure("accessexception"),
    })
}

async fn download(site: web::Data<Site>, path: web::Path<(usize, usize)>, fields: Fields) -> HttpResponse {
    let (mut state, (id, file)) = (site.state(), *path);
    state.calls.push("download".to_owned());
    let find = || {
        state
            .workshops
            .get(id / SUBMISSIONS)?
            .submissions
            .get((id % SUBMISSIONS).checked_sub(1)?)?
            .files
            .get(file)
            .cloned()
    };
    match find().filter(|_| fields.get("token").is_some_and(|token| token == TOKEN)) {
        Some(bytes) => HttpResponse::Ok().body(bytes),
        None => HttpResponse::Ok().json(failure("filenotfound")),
    }
}

impl Workshop {
    fn describe(&self, id: usize) -> Value {
        let strategy = if self.criteria.iter().all(|it| it.1.is_empty()) { "comments" } else { "rubric" };
        json!({
            "id": id, "course": self.course, "coursemodule": FIRST_MODULE + id, "name": "Essay Workshop", "instructauthors": self.task,
            "phase": self.phase, "grade": self.maxima.0, "gradinggrade": self.maxima.1, "strategy": strategy,
        })
    }

    fn submission(&self, it: &Submission, id: usize, site: &str) -> Value {
        let file = |(i, bytes): (usize, &Vec<u8>)| json!({ "fileurl": format!("{site}/webservice/pluginfile.php/{id}/{i}"), "filesize": bytes.len() });
        let mut reply = json!({
            "id": id, "authorid": it.author, "timemodified": it.modified_at, "content": it.html, "published": it.published,
            "attachmentfiles": it.files.iter().enumerate().map(file).collect::<Vec<_>>(),
        });
        if self.phase >= EVALUATION {
            (reply["grade"], reply["gradeover"], reply["feedbackauthor"]) =
                (Value::Null, json!(it.overridden), json!(it.feedback));
        }
        reply
    }

    fn grade(&self, assessment: &Assessment) -> Option<f64> {
        let most: usize = self.criteria.iter().map(|it| it.1.len().saturating_sub(1)).sum();
        (!assessment.levels.is_empty())
            .then(|| 100.0 * assessment.levels.iter().sum::<usize>() as f64 / most.max(1) as f64)
    }

    fn definition(&self, assessment: &Assessment) -> Value {
        let mut fields = Vec::new();
        let pair = |name: String, value: Value| json!({ "name": name, "value": value });
        for (i, (name, levels)) in self.criteria.iter().enumerate() {
            fields.extend([
                pair(format!("dimensionid__idx_{i}"), json!(i + 1)),
                pair(format!("description__idx_{i}"), json!(name)),
            ]);
            for (level, name) in levels.iter().enumerate() {
                let parts = [
                    ("levelid", json!(10 * i + level)),
                    ("grade", json!(format!("{level}.00000"))),
                    ("definition", json!(name)),
                ];
                fields.extend(parts.map(|(part, value)| pair(format!("{part}__idx_{i}__idy_{level}"), value)));
            }
        }
        let chosen =
            |(i, level): (usize, &usize)| pair(format!("chosenlevelid__idx_{i}"), json!((10 * i + level).to_string()));
        json!({ "fields": fields, "current": assessment.levels.iter().enumerate().map(chosen).collect::<Vec<_>>() })
    }
}
