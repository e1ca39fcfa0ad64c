//! The rule for every stored column, and the export and erasure that follow from those rules.

use diesel::prelude::*;
use diesel::sql_types::Text;

use super::{ActivityId, Conn, MemberId, Result};

/// In the conditions, `$activity` and `$member` stand for ids, and `$own` and `$sole` for lists of answers: the
/// person's, and the same if nobody else wrote it with them.
pub struct Table {
    pub name: &'static str,
    /// What is about a person, and goes into their export.
    pub personal: &'static str,
    /// Ids, settings and working state.
    pub other: &'static str,
    /// The person's rows.
    whose: &'static str,
    /// A condition, and what to set in those rows. With nothing to set they are deleted.
    erasure: &'static [(&'static str, &'static str)],
}

const MINE: &str = "activity_id = $activity AND member_id = $member";
const DELETE_MINE: &[(&str, &str)] = &[(MINE, "")];
const TO_STAND_IN: &str = "member_id = $stand_in";

const fn impersonal(name: &'static str, other: &'static str) -> Table {
    Table { name, personal: "", other, whose: "", erasure: &[] }
}

const fn own_rows(name: &'static str, personal: &'static str, other: &'static str) -> Table {
    Table { name, personal, other, whose: MINE, erasure: DELETE_MINE }
}

/// What can be made again, and may hold anybody's words.
const fn passing(name: &'static str, other: &'static str) -> Table {
    Table { erasure: &[("activity_id = $activity", "")], ..impersonal(name, other) }
}

/// In the order of erasure. Marks stay under a nameless stand-in, because others' grades rest on them.
pub const TABLES: &[Table] = &[
    impersonal("signing_keys", "id encrypted_key created_at"),
    impersonal(
        "platforms",
        "id issuer client_id auth_url token_url jwks_url disabled self_registered encrypted_workshop_token quiet_until",
    ),
    impersonal("deployments", "platform_id deployment"),
    impersonal("invitations", "fingerprint expires_at tries in_use"),
    impersonal("launch_faults", "platform_id cause last_at"),
    impersonal("journal", "scope member_id serial"),
    impersonal("facts", "name value"),
    impersonal("spent_logins", "login expires_at"),
    impersonal("jobs", "kind target requests due_at lease lease_ends_at attempts last_error lane"),
    impersonal(
        "courses",
        "id platform_id deployment context title roster_url roster_read_at roster_error history diagnosis locale",
    ),
    impersonal(
        "activities",
        "id course_id link title columns_url column_url reviewing_column_url seed kind settings text_changes released_at \
         start origin module cohort under_way",
    ),
    impersonal("rubrics", "id activity_id body created_at"),
    impersonal("examples", "id activity_id rubric_id text levels comment criterion_comments"),
    impersonal("workshops", "activity_id body encrypted_token"),
    impersonal("runs", "id activity_id rubric_id recipe state percent report released redacted created_at"),
    impersonal("samples", "id activity_id body"),
    impersonal(
        "answers",
        "id activity_id revision handed_in_at reviewable review_load tie_break cluster cluster_size hidden group_id \
         kept_extension queue_changed_at hidden_by_owner",
    ),
    passing("vectors", "activity_id model fingerprint vector"),
    passing("uploads", "activity_id body created_at"),
    passing("staged", "activity_id batch place member_id body keep_until"),
    // The row belongs to the course, so it goes only with an erasure from all of its activities.
    Table {
        name: "members",
        personal: "subject name email id_number username launched_at standing locale",
        other: "id course_id launched_as_staff listed_as",
        whose: "id = $member",
        erasure: &[],
    },
    own_rows("participants", "activity_id", "member_id"),
    own_rows("former_authors", "answer_id", "activity_id member_id"),
    own_rows("owners", "activity_id", "member_id"),
    own_rows("reminders", "due_at", "activity_id member_id"),
    own_rows("drafts", "texts saved_at", "activity_id member_id revision editor answer_revision"),
    own_rows(
        "exceptions",
        "answers_due reviews_due excused_at waived joined_at adjustment adjustment_out_of reason",
        "activity_id member_id",
    ),
    // Erasure takes the person out of their team first, and a team goes with its last member.
    Table {
        name: "teams",
        personal: "name",
        other: "id activity_id code",
        whose: "id IN (SELECT team_id FROM team_members WHERE activity_id = $activity AND member_id = $member)",
        erasure: &[],
    },
    impersonal("team_members", "activity_id member_id team_id"),
    impersonal("course_groups", "id course_id remote_id name"),
    // The rows go with the member's own.
    Table {
        name: "group_members",
        personal: "group_id",
        other: "member_id",
        whose: "member_id = $member",
        erasure: &[],
    },
    // Only Moodle's user id stays, to keep the person from being read in again.
    impersonal("erasures", "activity_id subject"),
    impersonal("erasure_log", "seal member_id activity_id"),
    own_rows("sent_forms", "", "activity_id member_id fingerprint reply sent_at"),
    Table {
        erasure: &[(MINE, TO_STAND_IN)],
        ..own_rows("votes", "helpful", "activity_id member_id review_id earns_credit")
    },
    own_rows("appeals", "points reason created_at decided_at changed reply", "id activity_id member_id"),
    own_rows("reviewing_grades", "points", "activity_id member_id"),
    own_rows(
        "grades",
        "kind points out_of explanation released_at sync_state earlier_points",
        "id activity_id member_id run_id outcome revision sync_note failures due_at ledger adjustments reviews_asked",
    ),
    Table {
        erasure: &[(MINE, ""), ("answer_id IN $sole", "")],
        ..own_rows("reports", "reason created_at settled", "id activity_id member_id answer_id review_id")
    },
    Table {
        erasure: &[
            ("activity_id = $activity AND member_id = $member AND example_id = 0", ""),
            (MINE, "member_id = $stand_in, comment = '', criterion_comments = ''"),
        ],
        ..own_rows("exercises", "example_id levels comment criterion_comments", "activity_id member_id rubric_id")
    },
    Table {
        name: "marks",
        personal: "part level comment created_at",
        other: "id activity_id answer_id revision alone errors_before grader_id",
        whose: "answer_id IN $own",
        erasure: &[
            ("answer_id IN $sole", ""),
            ("activity_id = $activity AND grader_id = $member", "grader_id = $stand_in"),
        ],
    },
    Table {
        name: "answer_texts",
        personal: "revision part handed_in_at text",
        other: "answer_id round",
        whose: "answer_id IN $own",
        erasure: &[("answer_id IN $sole", "text = ''")],
    },
    Table { erasure: &[("answer_id IN $sole", "")], ..impersonal("answer_files", "answer_id revision file_id") },
    // The export has the files beside it. Bytes that belong to no file are swept away.
    impersonal("blob_chunks", "blob_id place bytes"),
    Table {
        erasure: &[(
            "role = 'original' AND file_id IN (SELECT id FROM files WHERE activity_id = $activity AND member_id = $member)",
            "file_id = NULL",
        )],
        ..impersonal("blobs", "id file_id role size keep_until")
    },
    Table {
        erasure: &[
            (MINE, "member_id = $stand_in, name = '', digest = ''"),
            (
                "activity_id = $activity AND member_id IN (SELECT id FROM members WHERE subject LIKE 'erased %') \
                 AND id NOT IN (SELECT file_id FROM answer_files)",
                "",
            ),
        ],
        ..own_rows("files", "id name format text", "activity_id member_id size digest")
    },
    Table {
        name: "submissions",
        personal: "modified_at grade overridden override_feedback override_withdrawn calculated gone",
        other: "answer_id activity_id remote_id",
        whose: "answer_id IN $own",
        // The row stays, so that the next reading does not bring the submission back.
        erasure: &[(
            "answer_id IN $sole",
            "grade = NULL, overridden = NULL, override_feedback = '', calculated = NULL",
        )],
    },
    // Who reviewed the person, and whom they reviewed, is not theirs to know.
    Table {
        name: "reviews",
        personal: "state finished_at levels comment criterion_comments weight visibility opened_at",
        other: "id activity_id answer_id answer_revision round reviewer_id rubric_id lease_ends_at after_release \
                hidden_by_owner stamp remote_id comment_words comment_hash",
        whose: "activity_id = $activity AND reviewer_id = $member",
        erasure: &[
            ("answer_id IN $sole", "comment = '', criterion_comments = ''"),
            (
                "activity_id = $activity AND reviewer_id = $member",
                "reviewer_id = $stand_in, comment = '', criterion_comments = '', comment_hash = 0, lease_ends_at = 0",
            ),
        ],
    },
    Table {
        name: "staff_grades",
        personal: "levels comment criterion_comments graded_at",
        other: "answer_id activity_id answer_revision rubric_id grader_id anchor replaces_override is_copy_of_override",
        whose: "answer_id IN $own",
        erasure: &[
            ("answer_id IN $sole", "comment = '', criterion_comments = ''"),
            ("activity_id = $activity AND grader_id = $member", "grader_id = $stand_in"),
        ],
    },
    Table {
        name: "run_results",
        personal: "result",
        other: "run_id answer_id",
        whose: "answer_id IN $own",
        erasure: &[],
    },
    Table {
        name: "run_reviewers",
        personal: "result",
        other: "run_id member_id",
        whose: "member_id = $member AND run_id IN (SELECT id FROM runs WHERE activity_id = $activity)",
        erasure: &[(
            "member_id = $member AND run_id IN (SELECT id FROM runs WHERE activity_id = $activity)",
            TO_STAND_IN,
        )],
    },
    Table {
        name: "audit",
        personal: "action detail created_at",
        other: "id activity_id actor_id subject_id",
        whose: "activity_id = $activity AND subject_id = $member",
        erasure: &[
            ("activity_id = $activity AND subject_id = $member", "subject_id = $stand_in, detail = ''"),
            ("activity_id = $activity AND actor_id = $member", "actor_id = $stand_in"),
        ],
    },
    Table {
        erasure: &[(MINE, TO_STAND_IN)],
        ..own_rows("authors", "answer_id", "activity_id member_id unshared_extension")
    },
];

/// The exported columns that hold a `StoredPhrase`.
pub const PHRASES: [&str; 3] = ["explanation", "action", "detail"];

/// A stand-in's subject starts with this.
pub const ERASED: &str = "erased ";
const OWN: &str = "(SELECT answer_id FROM authors WHERE activity_id = $activity AND member_id = $member)";
const SOLE: &str = "(SELECT answer_id FROM authors mine WHERE activity_id = $activity AND member_id = $member AND NOT EXISTS \
    (SELECT 1 FROM authors mate JOIN members ON members.id = mate.member_id \
    WHERE mate.answer_id = mine.answer_id AND mate.member_id <> $member AND subject NOT LIKE 'erased %'))";
/// Stored text has no control characters.
const SEPARATOR: char = '\u{1f}';

/// Only numbers are put into the statement.
fn bound(sql: &str, activity: ActivityId, member: MemberId) -> String {
    let sql = sql.replace("$own", OWN).replace("$sole", SOLE);
    sql.replace("$activity", &activity.to_string()).replace("$member", &member.to_string())
}

#[derive(QueryableByName)]
struct Line {
    #[diesel(sql_type = Text)]
    line: String,
}

/// Each row is its columns' names and values.
pub type Rows = Vec<Vec<(&'static str, String)>>;

fn rows(conn: &mut Conn, table: &Table, whose: &str) -> Result<Rows> {
    let cells: Vec<String> =
        table.personal.split(' ').map(|column| format!("COALESCE(CAST({column} AS TEXT), '')")).collect();
    let line = cells.join(&format!(" || '{SEPARATOR}' || "));
    let lines: Vec<Line> =
        diesel::sql_query(format!("SELECT {line} AS line FROM {} WHERE {whose}", table.name)).load(conn)?;
    Ok(lines
        .iter()
        .map(|it| table.personal.split(' ').zip(it.line.split(SEPARATOR).map(String::from)).collect())
        .collect())
}

/// What one activity holds about a person, by table.
pub fn export(conn: &mut Conn, activity: ActivityId, member: MemberId) -> Result<Vec<(&'static str, Rows)>> {
    let mut found = Vec::new();
    for table in TABLES.iter().filter(|table| !table.personal.is_empty()) {
        found.push((table.name, rows(conn, table, &bound(table.whose, activity, member))?));
        if table.name == "reviews" {
            let received = bound("answer_id IN $own AND state = 'finished' AND visibility = 'shown'", activity, member);
            found.push(("reviews_received", rows(conn, table, &received)?));
        }
    }
    found.retain(|(_, rows)| !rows.is_empty());
    Ok(found)
}

pub fn erase(conn: &mut Conn, activity: ActivityId, member: MemberId, stand_in: MemberId) -> Result<()> {
    for Table { name, erasure, .. } in TABLES {
        for (condition, change) in *erasure {
            let verb =
                if change.is_empty() { format!("DELETE FROM {name}") } else { format!("UPDATE {name} SET {change}") };
            let sql = bound(&format!("{verb} WHERE {condition}"), activity, member)
                .replace("$stand_in", &stand_in.to_string());
            diesel::sql_query(sql).execute(conn)?;
        }
    }
    Ok(())
}
