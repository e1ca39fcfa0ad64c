-- Stores facts in place of their effects. src/store/migrate/format_2.rs does the steps that need to read JSON.
-- {now} stands for the time of the migration.

CREATE TABLE teams (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    name TEXT NOT NULL,
    -- Empty for a team that a teacher made, which nobody can join or leave by themselves.
    code TEXT NOT NULL,
    UNIQUE (activity_id, name)
);

CREATE TABLE team_members (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    team_id BIGINT NOT NULL REFERENCES teams (id),
    PRIMARY KEY (activity_id, member_id)
);
CREATE INDEX team_members_by_team ON team_members (team_id);
CREATE INDEX team_members_to_member ON team_members (member_id);

INSERT INTO teams (activity_id, name, code)
SELECT activity_id, team, MAX(team_code) FROM cases WHERE team <> '' GROUP BY activity_id, team;
INSERT INTO team_members (activity_id, member_id, team_id)
SELECT cases.activity_id, member_id, teams.id
FROM cases JOIN teams ON teams.activity_id = cases.activity_id AND teams.name = cases.team;

-- Moodle's groups, which belong to the course. answers.group_id holds a remote_id.
CREATE TABLE course_groups (
    id {id},
    course_id BIGINT NOT NULL REFERENCES courses (id),
    remote_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (course_id, remote_id)
);

CREATE TABLE group_members (
    group_id BIGINT NOT NULL REFERENCES course_groups (id) ON DELETE CASCADE,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    PRIMARY KEY (member_id, group_id)
);

-- What a teacher has decided for one student.
CREATE TABLE exceptions (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    answers_due BIGINT,
    reviews_due BIGINT,
    excused_at BIGINT,
    waived BOOLEAN NOT NULL,
    -- When they came to take part, if their time for reviewing had ended by then.
    joined_at BIGINT,
    adjustment DOUBLE PRECISION NOT NULL,
    -- The highest grade when the adjustment was made.
    adjustment_out_of DOUBLE PRECISION NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (activity_id, member_id)
);
CREATE INDEX exceptions_by_extension ON exceptions (answers_due, activity_id);
CREATE INDEX exceptions_to_member ON exceptions (member_id);

INSERT INTO exceptions
SELECT activity_id, member_id, answers_due, reviews_due, CASE WHEN excused THEN 0 END, waived,
    CASE WHEN missed_reviewing THEN {now} END, adjustment, 0, reason
FROM cases;
-- In format 1 a release ended reviewing for those with more time too, so they must not get 0 for it now.
UPDATE exceptions SET joined_at = {now}
WHERE activity_id IN (SELECT id FROM activities WHERE released_at IS NOT NULL)
    AND EXISTS (
        SELECT 1 FROM cases own JOIN cases mate ON mate.activity_id = own.activity_id
            AND (mate.member_id = own.member_id OR (mate.team = own.team AND own.team <> ''))
        WHERE own.activity_id = exceptions.activity_id AND own.member_id = exceptions.member_id
            AND (mate.answers_due IS NOT NULL OR own.reviews_due IS NOT NULL)
    )
    AND NOT EXISTS (
        SELECT 1 FROM grades
        WHERE activity_id = exceptions.activity_id AND member_id = exceptions.member_id AND kind = 'reviewing'
    );
DROP TABLE cases;

-- The Moodle users who were erased from an activity, so that they do not come back into it.
CREATE TABLE erasures (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    subject TEXT NOT NULL,
    PRIMARY KEY (activity_id, subject)
);

-- Each person's last form that succeeded, so that sending it again only repeats the reply.
CREATE TABLE sent_forms (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    fingerprint TEXT NOT NULL,
    reply TEXT NOT NULL,
    sent_at BIGINT NOT NULL,
    PRIMARY KEY (activity_id, member_id)
);
CREATE INDEX sent_forms_to_member ON sent_forms (member_id);

-- The extension that an author who has left the team had shared with it.
ALTER TABLE answers ADD COLUMN kept_extension BIGINT;
-- When it entered or left the review queue, if reviewing had closed by then.
ALTER TABLE answers ADD COLUMN queue_changed_at BIGINT;
ALTER TABLE answers ADD COLUMN hidden_by_owner BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE answers SET hidden_by_owner = hidden, reviewable = reviewable AND drawn AND EXISTS (
    SELECT 1 FROM authors JOIN members ON members.id = authors.member_id
    LEFT JOIN exceptions ON exceptions.activity_id = authors.activity_id AND exceptions.member_id = authors.member_id
    WHERE authors.answer_id = answers.id AND members.standing = 'student' AND exceptions.excused_at IS NULL
);
UPDATE answers SET queue_changed_at = (
    SELECT MAX(lease_ends_at) - 1 FROM reviews WHERE answer_id = answers.id AND state = 'waived'
) WHERE hidden;
DROP INDEX answers_by_load;
ALTER TABLE answers DROP COLUMN drawn;
CREATE INDEX answers_by_load ON answers (activity_id, group_id, reviewable, review_load, tie_break);

-- The extension that they had when they joined an answer that had been handed in. It does not count for that answer.
ALTER TABLE authors ADD COLUMN unshared_extension BIGINT;

-- An activity's rounds are numbered from 1. The same reviewer may review an answer in each of them.
ALTER TABLE answer_texts ADD COLUMN round BIGINT NOT NULL DEFAULT 1;

ALTER TABLE reviews RENAME TO reviews_1;
CREATE TABLE reviews (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    answer_id BIGINT NOT NULL REFERENCES answers (id),
    -- The version of the answer that the reviewer was given.
    answer_revision BIGINT NOT NULL,
    round BIGINT NOT NULL DEFAULT 1,
    reviewer_id BIGINT NOT NULL REFERENCES members (id),
    rubric_id BIGINT NOT NULL REFERENCES rubrics (id),
    state TEXT NOT NULL,
    lease_ends_at BIGINT NOT NULL,
    -- When the reviewer was first given the answer. Format 1 and Workshops do not say.
    opened_at BIGINT,
    finished_at BIGINT,
    -- The answer had a released grade when this was sent, so it counts only once the class is regraded.
    after_release BOOLEAN NOT NULL DEFAULT FALSE,
    levels TEXT NOT NULL,
    comment TEXT NOT NULL,
    -- JSON. Empty if no criterion has a comment.
    criterion_comments TEXT NOT NULL DEFAULT '',
    -- How many different words the comments have, and a hash of those. They outlast the erasure of the answer's author.
    comment_words BIGINT NOT NULL DEFAULT 0,
    comment_hash BIGINT NOT NULL DEFAULT 0,
    visibility TEXT NOT NULL DEFAULT 'shown',
    hidden_by_owner BOOLEAN NOT NULL DEFAULT FALSE,
    -- A Workshop assessment's weight, what names the version of it that was read, and its id there.
    weight DOUBLE PRECISION NOT NULL DEFAULT 1,
    stamp TEXT NOT NULL DEFAULT '',
    remote_id BIGINT NOT NULL DEFAULT 0,
    UNIQUE (answer_id, reviewer_id, round)
);
INSERT INTO reviews (
    id, activity_id, answer_id, answer_revision, reviewer_id, rubric_id, state, lease_ends_at, finished_at, levels,
    comment, visibility, hidden_by_owner, weight, stamp, remote_id
)
SELECT earlier.id, earlier.activity_id, answer_id, answers.revision, reviewer_id, rubric_id,
    CASE WHEN state = 'waived' THEN 'lapsed' ELSE state END, lease_ends_at, finished_at, levels,
    comment, visibility, visibility <> 'shown', weight, stamp, remote_id
FROM reviews_1 earlier JOIN answers ON answers.id = earlier.answer_id;

-- Whether an author found a review helpful.
CREATE TABLE votes (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    review_id BIGINT NOT NULL REFERENCES reviews (id) ON DELETE CASCADE,
    helpful BOOLEAN NOT NULL,
    -- It has once been helpful, for a review whose mark was not well above the answer's others.
    earns_credit BOOLEAN NOT NULL,
    PRIMARY KEY (review_id, member_id)
);
CREATE INDEX votes_to_member ON votes (member_id);
INSERT INTO votes
SELECT earlier.activity_id, authors.member_id, earlier.id, helpful, helpful
FROM reviews_1 earlier JOIN authors ON authors.answer_id = earlier.answer_id WHERE helpful IS NOT NULL;

DROP TABLE reviews_1;
CREATE INDEX reviews_by_reviewer ON reviews (reviewer_id, activity_id);
CREATE INDEX reviews_by_state ON reviews (state, activity_id, lease_ends_at);

ALTER TABLE staff_grades ADD COLUMN criterion_comments TEXT NOT NULL DEFAULT '';
ALTER TABLE examples ADD COLUMN criterion_comments TEXT NOT NULL DEFAULT '';
ALTER TABLE exercises ADD COLUMN criterion_comments TEXT NOT NULL DEFAULT '';

-- A teacher's grade holds only for the version that they read. Those that have been released stay.
UPDATE staff_grades SET answer_revision = (SELECT revision FROM answers WHERE id = staff_grades.answer_id)
WHERE EXISTS (
    SELECT 1 FROM authors JOIN grades ON grades.activity_id = authors.activity_id AND grades.member_id = authors.member_id
    WHERE authors.answer_id = staff_grades.answer_id
);

-- The Workshop's override that the teacher saw when they graded. Any other override comes before their grade.
ALTER TABLE staff_grades ADD COLUMN replaces_override DOUBLE PRECISION;
UPDATE staff_grades SET replaces_override = (SELECT overridden FROM submissions WHERE answer_id = staff_grades.answer_id);

-- Format 1 copied an override into staff_grades. The copy goes, unless a penalty or an adjustment was put on top of it.
ALTER TABLE submissions ADD COLUMN override_feedback TEXT NOT NULL DEFAULT '';
ALTER TABLE submissions ADD COLUMN override_withdrawn BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE submissions SET override_withdrawn = TRUE
WHERE overridden IS NOT NULL AND answer_id NOT IN (SELECT answer_id FROM staff_grades);
CREATE TABLE copied_overrides AS
SELECT staff_grades.answer_id, staff_grades.comment,
    COALESCE(exceptions.adjustment, 0) = 0
        AND (COALESCE(exceptions.waived, FALSE) OR activities.settings LIKE '%"late_penalty":0,%') AS is_bare
FROM staff_grades
JOIN authors ON authors.answer_id = staff_grades.answer_id
JOIN activities ON activities.id = staff_grades.activity_id
LEFT JOIN exceptions ON exceptions.activity_id = authors.activity_id AND exceptions.member_id = authors.member_id
WHERE replaces_override IS NOT NULL
    AND '{"say":"read-workshops-override"}' = (
        SELECT action FROM audit
        WHERE activity_id = authors.activity_id AND subject_id = authors.member_id
            AND action IN ('{"say":"read-workshops-override"}', '{"say":"log-graded"}')
        ORDER BY id DESC LIMIT 1
    );
UPDATE submissions SET override_feedback = (SELECT comment FROM copied_overrides WHERE answer_id = submissions.answer_id)
WHERE answer_id IN (SELECT answer_id FROM copied_overrides);
DELETE FROM staff_grades WHERE answer_id IN (SELECT answer_id FROM copied_overrides WHERE is_bare);
ALTER TABLE staff_grades ADD COLUMN is_copy_of_override BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE staff_grades SET is_copy_of_override = TRUE WHERE answer_id IN (SELECT answer_id FROM copied_overrides);
DROP TABLE copied_overrides;

-- JSON: the penalty and the adjustment. Empty without either.
ALTER TABLE grades RENAME COLUMN note TO adjustments;
-- What a grade for reviewing was measured against.
ALTER TABLE grades ADD COLUMN reviews_asked BIGINT;
-- The released grade that this one replaced, on the same scale.
ALTER TABLE grades ADD COLUMN earlier_points DOUBLE PRECISION;

-- A run is out of date when what it read differs from what is stored, so only short answers need this count.
ALTER TABLE activities RENAME COLUMN evidence TO text_changes;
ALTER TABLE runs DROP COLUMN evidence;

CREATE INDEX answers_moved_in_queue ON answers (activity_id, group_id) WHERE queue_changed_at IS NOT NULL;

-- The bytes of a file. They are written before the file's own row, and deleted after it, a chunk at a time.
CREATE TABLE blobs (
    id {id},
    file_id BIGINT REFERENCES files (id) ON DELETE SET NULL,
    role TEXT NOT NULL,
    size BIGINT NOT NULL,
    -- One that belongs to no file is deleted after this.
    keep_until BIGINT NOT NULL
);
CREATE INDEX blobs_by_file ON blobs (file_id, keep_until);

CREATE TABLE blob_chunks (
    blob_id BIGINT NOT NULL REFERENCES blobs (id),
    place BIGINT NOT NULL,
    bytes {bytes} NOT NULL,
    PRIMARY KEY (blob_id, place)
);

-- Of the file as it was uploaded. The columns that held its bytes are dropped once those have moved to blobs.
ALTER TABLE files ADD COLUMN size BIGINT NOT NULL DEFAULT 0;
ALTER TABLE files ADD COLUMN digest TEXT NOT NULL DEFAULT '';

-- JSON: a release or a purge that has been decided, and is being carried out in slices.
ALTER TABLE activities ADD COLUMN under_way TEXT;

-- The grades of a large release. Nobody sees them before it has been decided and they have all moved to grades.
CREATE TABLE staged (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    batch BIGINT NOT NULL,
    place BIGINT NOT NULL,
    member_id BIGINT REFERENCES members (id),
    body TEXT NOT NULL,
    keep_until BIGINT NOT NULL,
    PRIMARY KEY (activity_id, batch, place)
);
CREATE INDEX staged_to_member ON staged (member_id, activity_id);

-- Every erasure, so that it can be repeated in an older backup. The rows that these ids name may be gone.
CREATE TABLE erasure_log (
    seal TEXT NOT NULL PRIMARY KEY,
    member_id BIGINT NOT NULL,
    -- Nothing for an erasure from the whole course.
    activity_id BIGINT
);

-- What is stored about each member of an activity's course, so that one statement reads it.
CREATE VIEW student_facts AS
SELECT
    activities.id AS activity_id,
    members.id AS member_id,
    exceptions.answers_due,
    exceptions.reviews_due,
    exceptions.excused_at,
    COALESCE(exceptions.waived, FALSE) AS waived,
    exceptions.joined_at,
    COALESCE(exceptions.adjustment, 0.0) AS adjustment,
    COALESCE(exceptions.adjustment_out_of, 0.0) AS adjustment_out_of,
    COALESCE(exceptions.reason, '') AS reason,
    team_members.team_id,
    authors.answer_id,
    COALESCE(answers.revision, 0) AS revision,
    COALESCE(answers.handed_in_at, 0) AS handed_in_at,
    COALESCE(answers.group_id, 0) AS group_id,
    answers.kept_extension,
    authors.unshared_extension,
    CASE WHEN staff_grades.answer_revision = answers.revision THEN staff_grades.graded_at END AS graded_at,
    staff_grades.replaces_override,
    CASE WHEN NOT submissions.override_withdrawn THEN submissions.overridden END AS overridden,
    (SELECT MIN(COALESCE(opened_at, 0)) FROM reviews WHERE answer_id = answers.id) AS first_review_at,
    (SELECT MIN(COALESCE(opened_at, 0)) FROM reviews WHERE reviewer_id = members.id AND activity_id = activities.id)
        AS reviewing_since,
    EXISTS (SELECT 1 FROM former_authors WHERE member_id = members.id AND activity_id = activities.id) AS has_moved,
    -- A grade that is on its way into place counts too.
    (EXISTS (SELECT 1 FROM grades WHERE activity_id = activities.id AND member_id = members.id AND kind = 'answer')
        OR activities.under_way IS NOT NULL
        AND EXISTS (SELECT 1 FROM staged WHERE member_id = members.id AND activity_id = activities.id)) AS released,
    EXISTS (SELECT 1 FROM erasures WHERE activity_id = activities.id AND subject = members.subject) AS erased
FROM activities
JOIN members ON members.course_id = activities.course_id
LEFT JOIN exceptions ON exceptions.activity_id = activities.id AND exceptions.member_id = members.id
LEFT JOIN team_members ON team_members.activity_id = activities.id AND team_members.member_id = members.id
LEFT JOIN authors ON authors.activity_id = activities.id AND authors.member_id = members.id
LEFT JOIN answers ON answers.id = authors.answer_id
LEFT JOIN staff_grades ON staff_grades.answer_id = answers.id
LEFT JOIN submissions ON submissions.answer_id = answers.id;
