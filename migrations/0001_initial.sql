-- One script serves SQLite and PostgreSQL. {id} and {bytes} stand for each one's generated key and binary type.
-- Times are seconds since 1970 in UTC.
-- Where rows are read for a batch of members, only one index starts with the activity, so that SQLite takes that one.
-- For the same reason only one starts with the journal's scope: PostgreSQL has no statistics on a new one.

CREATE TABLE signing_keys (
    id {id},
    encrypted_key TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE platforms (
    id {id},
    issuer TEXT NOT NULL,
    client_id TEXT NOT NULL,
    auth_url TEXT NOT NULL,
    token_url TEXT NOT NULL,
    jwks_url TEXT NOT NULL,
    disabled BOOLEAN NOT NULL DEFAULT FALSE,
    -- It took its settings from us, so teachers cannot forge the custom parameters that we asked for.
    self_registered BOOLEAN NOT NULL DEFAULT FALSE,
    encrypted_workshop_token TEXT,
    -- It has asked to be sent no grades before then.
    quiet_until BIGINT NOT NULL DEFAULT 0,
    UNIQUE (issuer, client_id)
);

CREATE TABLE deployments (
    platform_id BIGINT NOT NULL REFERENCES platforms (id),
    deployment TEXT NOT NULL,
    PRIMARY KEY (platform_id, deployment)
);

CREATE TABLE invitations (
    fingerprint TEXT NOT NULL PRIMARY KEY,
    expires_at BIGINT NOT NULL,
    tries BIGINT NOT NULL,
    in_use BOOLEAN NOT NULL
);

-- When a launch last failed for each cause.
CREATE TABLE launch_faults (
    platform_id BIGINT NOT NULL REFERENCES platforms (id),
    cause TEXT NOT NULL,
    last_at BIGINT NOT NULL,
    PRIMARY KEY (platform_id, cause)
);

-- What the server knows and the other commands need.
CREATE TABLE facts (
    name TEXT NOT NULL PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE spent_logins (
    login TEXT NOT NULL PRIMARY KEY,
    expires_at BIGINT NOT NULL
);
CREATE INDEX spent_logins_by_expiry ON spent_logins (expires_at);

CREATE TABLE courses (
    id {id},
    platform_id BIGINT NOT NULL REFERENCES platforms (id),
    deployment TEXT NOT NULL,
    context TEXT NOT NULL,
    title TEXT NOT NULL,
    roster_url TEXT,
    roster_read_at BIGINT,
    roster_error TEXT,
    -- The contexts that it was copied from, newest first, with commas between.
    history TEXT NOT NULL DEFAULT '',
    diagnosis TEXT,
    -- Of the last teacher who launched. It stands in for that of a student who never has.
    locale TEXT NOT NULL DEFAULT '',
    UNIQUE (platform_id, deployment, context)
);

CREATE TABLE members (
    id {id},
    course_id BIGINT NOT NULL REFERENCES courses (id),
    subject TEXT NOT NULL,
    name TEXT,
    email TEXT,
    id_number TEXT,
    username TEXT,
    launched_at BIGINT,
    launched_as_staff BOOLEAN NOT NULL,
    listed_as TEXT NOT NULL,
    standing TEXT NOT NULL,
    locale TEXT NOT NULL DEFAULT '',
    UNIQUE (course_id, subject)
);
CREATE INDEX members_by_subject ON members (subject);
CREATE INDEX members_by_standing ON members (standing, course_id);

CREATE TABLE activities (
    id {id},
    course_id BIGINT NOT NULL REFERENCES courses (id),
    link TEXT NOT NULL,
    title TEXT NOT NULL,
    columns_url TEXT,
    column_url TEXT,
    reviewing_column_url TEXT,
    seed BIGINT NOT NULL,
    kind TEXT NOT NULL DEFAULT 'peer',
    settings TEXT,
    -- Counts changes to answers and reviews, so that a run knows when it is out of date.
    evidence BIGINT NOT NULL DEFAULT 0,
    released_at BIGINT,
    -- What was chosen when the link was added, and a mark that all copies of the link share.
    start TEXT NOT NULL DEFAULT '',
    origin TEXT NOT NULL DEFAULT '',
    -- The id in its address in Moodle, as a teacher's login gave it.
    module BIGINT,
    -- 0 for the present one. An earlier cohort is kept under its own id.
    cohort BIGINT NOT NULL DEFAULT 0,
    UNIQUE (course_id, link, cohort)
);

CREATE TABLE participants (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    PRIMARY KEY (activity_id, member_id)
);

-- A teacher's own grade for someone's reviewing.
CREATE TABLE reviewing_grades (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    points DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (activity_id, member_id)
);

-- What holds for one student and not for the class.
CREATE TABLE cases (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    answers_due BIGINT,
    reviews_due BIGINT,
    excused BOOLEAN NOT NULL,
    waived BOOLEAN NOT NULL,
    -- A teacher made them an author, or ended their excuse, after reviewing had closed.
    missed_reviewing BOOLEAN NOT NULL,
    adjustment DOUBLE PRECISION NOT NULL,
    reason TEXT NOT NULL,
    team TEXT NOT NULL,
    -- Empty for a team that a teacher made, which nobody can join or leave by themselves.
    team_code TEXT NOT NULL,
    PRIMARY KEY (activity_id, member_id)
);
CREATE INDEX cases_by_team ON cases (team, activity_id);
CREATE INDEX cases_by_extension ON cases (answers_due, activity_id);

CREATE TABLE owners (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    PRIMARY KEY (activity_id, member_id)
);

-- Never updated: an edit adds a version, and the newest is in force.
CREATE TABLE rubrics (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    body TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX rubrics_by_activity ON rubrics (activity_id, id);

CREATE TABLE drafts (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    -- JSON: a text for each question.
    texts TEXT NOT NULL,
    revision BIGINT NOT NULL,
    editor TEXT NOT NULL,
    saved_at BIGINT NOT NULL,
    -- The newest version of the answer that its writer has seen.
    answer_revision BIGINT NOT NULL,
    PRIMARY KEY (activity_id, member_id)
);

CREATE TABLE answers (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    revision BIGINT NOT NULL,
    handed_in_at BIGINT NOT NULL,
    -- The rest is the state of allocation.
    reviewable BOOLEAN NOT NULL,
    -- False for an answer that a lighter load leaves to be graded from its text.
    drawn BOOLEAN NOT NULL,
    review_load BIGINT NOT NULL,
    tie_break BIGINT NOT NULL,
    cluster BIGINT NOT NULL,
    cluster_size BIGINT NOT NULL,
    -- A teacher has withdrawn it from its reviewers.
    hidden BOOLEAN NOT NULL DEFAULT FALSE,
    -- Moodle's id of its separate group, or 0. Authors review only within theirs.
    group_id BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX answers_by_load ON answers (activity_id, group_id, reviewable, drawn, review_load, tie_break);
CREATE INDEX answers_by_cluster ON answers (activity_id, group_id, cluster);

CREATE TABLE authors (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    answer_id BIGINT NOT NULL REFERENCES answers (id),
    PRIMARY KEY (activity_id, member_id)
);
CREATE INDEX authors_by_answer ON authors (answer_id);
CREATE INDEX authors_by_member ON authors (member_id);

-- Those who were moved out of a team, and must not review its answer.
CREATE TABLE former_authors (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    answer_id BIGINT NOT NULL REFERENCES answers (id),
    PRIMARY KEY (member_id, answer_id)
);
CREATE INDEX former_authors_by_answer ON former_authors (answer_id);

-- Every version that was handed in, so that each receipt stays true.
CREATE TABLE answer_texts (
    answer_id BIGINT NOT NULL REFERENCES answers (id),
    revision BIGINT NOT NULL,
    -- Which question it answers, from 0.
    part BIGINT NOT NULL,
    handed_in_at BIGINT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (answer_id, revision, part)
);

CREATE TABLE files (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    -- Empty, as the original is, for a file that stays in a Workshop.
    name TEXT NOT NULL,
    -- Its usual ending. Empty if it could not be read.
    format TEXT NOT NULL,
    text TEXT NOT NULL,
    -- Without its metadata, for reviewers.
    anonymous {bytes} NOT NULL,
    original {bytes} NOT NULL
);
CREATE INDEX files_by_member ON files (activity_id, member_id);

CREATE TABLE answer_files (
    answer_id BIGINT NOT NULL REFERENCES answers (id),
    revision BIGINT NOT NULL,
    file_id BIGINT NOT NULL REFERENCES files (id),
    PRIMARY KEY (answer_id, revision, file_id)
);
CREATE INDEX answer_files_by_file ON answer_files (file_id);

-- The Workshop that an activity is connected to.
CREATE TABLE workshops (
    activity_id BIGINT NOT NULL PRIMARY KEY REFERENCES activities (id),
    body TEXT NOT NULL,
    encrypted_token TEXT
);

-- What that Workshop has for each answer. Its grades are percentages.
CREATE TABLE submissions (
    answer_id BIGINT NOT NULL PRIMARY KEY REFERENCES answers (id),
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    remote_id BIGINT NOT NULL,
    modified_at BIGINT NOT NULL,
    grade DOUBLE PRECISION,
    -- A teacher's, and never one that Peerloom wrote.
    overridden DOUBLE PRECISION,
    -- What its last calculation gave, which is what closing it goes by.
    calculated DOUBLE PRECISION,
    gone BOOLEAN NOT NULL
);
CREATE INDEX submissions_by_activity ON submissions (activity_id, remote_id);

CREATE TABLE reviews (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    answer_id BIGINT NOT NULL REFERENCES answers (id),
    reviewer_id BIGINT NOT NULL REFERENCES members (id),
    rubric_id BIGINT NOT NULL REFERENCES rubrics (id),
    state TEXT NOT NULL,
    lease_ends_at BIGINT NOT NULL,
    finished_at BIGINT,
    levels TEXT NOT NULL,
    comment TEXT NOT NULL,
    -- A Workshop assessment's weight, and what names the version of it that was read.
    weight DOUBLE PRECISION NOT NULL DEFAULT 1,
    stamp TEXT NOT NULL DEFAULT '',
    visibility TEXT NOT NULL DEFAULT 'shown',
    -- What the answer's author said of it.
    helpful BOOLEAN,
    -- A Workshop assessment's id, by which it is known when its reviewer has been erased.
    remote_id BIGINT NOT NULL DEFAULT 0,
    UNIQUE (answer_id, reviewer_id)
);
CREATE INDEX reviews_by_reviewer ON reviews (reviewer_id, activity_id);
CREATE INDEX reviews_by_state ON reviews (state, activity_id, lease_ends_at);

-- Answers that a teacher wrote and rated, for reviewers to practise on.
CREATE TABLE examples (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    rubric_id BIGINT NOT NULL REFERENCES rubrics (id),
    text TEXT NOT NULL,
    levels TEXT NOT NULL,
    comment TEXT NOT NULL
);
CREATE INDEX examples_by_activity ON examples (activity_id, id);

CREATE TABLE exercises (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    -- 0 for a student's assessment of their own answer.
    example_id BIGINT NOT NULL,
    rubric_id BIGINT NOT NULL REFERENCES rubrics (id),
    levels TEXT NOT NULL,
    comment TEXT NOT NULL,
    PRIMARY KEY (activity_id, member_id, example_id)
);

-- The deadlines that a student has been sent an email about.
CREATE TABLE reminders (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    due_at BIGINT NOT NULL,
    PRIMARY KEY (activity_id, member_id, due_at)
);

CREATE TABLE staff_grades (
    answer_id BIGINT NOT NULL PRIMARY KEY REFERENCES answers (id),
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    answer_revision BIGINT NOT NULL,
    rubric_id BIGINT NOT NULL REFERENCES rubrics (id),
    grader_id BIGINT NOT NULL REFERENCES members (id),
    levels TEXT NOT NULL,
    comment TEXT NOT NULL,
    -- Whether the other answers' grades learn from it. It is final for its own answer either way.
    anchor BOOLEAN NOT NULL,
    graded_at BIGINT NOT NULL
);
CREATE INDEX staff_grades_by_activity ON staff_grades (activity_id);

-- Teachers' grades for short answers. A later one replaces an earlier, until it is undone.
CREATE TABLE marks (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    part BIGINT NOT NULL,
    answer_id BIGINT NOT NULL REFERENCES answers (id),
    revision BIGINT NOT NULL,
    -- True if it holds for this answer alone, and not for every answer with its text.
    alone BOOLEAN NOT NULL,
    level BIGINT NOT NULL,
    comment TEXT NOT NULL,
    errors_before DOUBLE PRECISION,
    grader_id BIGINT NOT NULL REFERENCES members (id),
    created_at BIGINT NOT NULL
);
CREATE INDEX marks_by_question ON marks (activity_id, part, id);

-- Random samples of the model's grades, for a teacher to grade blind.
CREATE TABLE samples (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    body TEXT NOT NULL
);
CREATE INDEX samples_by_activity ON samples (activity_id, id);

-- Sentence embeddings. They can always be made again.
CREATE TABLE vectors (
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    model TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    vector {bytes} NOT NULL,
    PRIMARY KEY (activity_id, model, fingerprint)
);

-- What was read from a teacher's file, until they import it or cancel.
CREATE TABLE uploads (
    activity_id BIGINT NOT NULL PRIMARY KEY REFERENCES activities (id),
    body TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE runs (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    rubric_id BIGINT NOT NULL REFERENCES rubrics (id),
    recipe TEXT NOT NULL,
    evidence BIGINT NOT NULL,
    state TEXT NOT NULL,
    percent BIGINT NOT NULL,
    -- What the run found about the class as a whole, or why it failed.
    report TEXT NOT NULL,
    -- The results of a run that was never released are dropped when a later run finishes.
    released BOOLEAN NOT NULL DEFAULT FALSE,
    -- Someone's part of its input has been erased, so it cannot be repeated.
    redacted BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL
);
CREATE INDEX runs_by_activity ON runs (activity_id, id);

CREATE TABLE run_results (
    run_id BIGINT NOT NULL REFERENCES runs (id),
    answer_id BIGINT NOT NULL REFERENCES answers (id),
    result TEXT NOT NULL,
    PRIMARY KEY (run_id, answer_id)
);

CREATE TABLE run_reviewers (
    run_id BIGINT NOT NULL REFERENCES runs (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    result TEXT NOT NULL,
    PRIMARY KEY (run_id, member_id)
);

-- Released grades. Each row is also its own entry in the outbox to the gradebook.
CREATE TABLE grades (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    kind TEXT NOT NULL,
    run_id BIGINT NOT NULL REFERENCES runs (id),
    points DOUBLE PRECISION NOT NULL,
    out_of DOUBLE PRECISION NOT NULL,
    explanation TEXT NOT NULL,
    outcome TEXT NOT NULL,
    released_at BIGINT NOT NULL,
    -- Rises whenever a person changes the row, so that a send in flight cannot record a stale state.
    revision BIGINT NOT NULL DEFAULT 0,
    sync_state TEXT NOT NULL,
    sync_note TEXT NOT NULL DEFAULT '',
    failures BIGINT NOT NULL DEFAULT 0,
    due_at BIGINT NOT NULL,
    ledger TEXT NOT NULL DEFAULT '{}',
    -- Why this student's grade is not that of their answer.
    note TEXT NOT NULL,
    UNIQUE (activity_id, member_id, kind)
);
CREATE INDEX grades_to_send ON grades (sync_state, activity_id, kind, due_at);

CREATE TABLE appeals (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    points DOUBLE PRECISION NOT NULL,
    reason TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    decided_at BIGINT,
    changed BOOLEAN NOT NULL,
    reply TEXT NOT NULL
);
CREATE INDEX appeals_by_member ON appeals (activity_id, member_id);

-- Students' reports of an answer, or of one of its reviews.
CREATE TABLE reports (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    member_id BIGINT NOT NULL REFERENCES members (id),
    answer_id BIGINT NOT NULL REFERENCES answers (id),
    -- No foreign key, because a Workshop's assessment can be deleted.
    review_id BIGINT,
    reason TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    settled BOOLEAN NOT NULL
);
CREATE INDEX reports_by_member ON reports (activity_id, member_id);

-- Whose line in a class list has changed. Serials rise within a scope, which is an activity or a whole course.
CREATE TABLE journal (
    scope BIGINT NOT NULL,
    member_id BIGINT NOT NULL,
    serial BIGINT NOT NULL,
    PRIMARY KEY (member_id, scope)
);
CREATE INDEX journal_by_serial ON journal (scope, serial);

CREATE TABLE jobs (
    kind TEXT NOT NULL,
    target BIGINT NOT NULL,
    -- Rises with each request, so that one made while the job runs is not lost when it ends.
    requests BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    lease BIGINT NOT NULL,
    lease_ends_at BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    last_error TEXT,
    -- Of the jobs with the same lane, one runs at a time. 0 is none.
    lane BIGINT NOT NULL,
    PRIMARY KEY (kind, target)
);

CREATE TABLE audit (
    id {id},
    activity_id BIGINT NOT NULL REFERENCES activities (id),
    actor_id BIGINT NOT NULL REFERENCES members (id),
    action TEXT NOT NULL,
    subject_id BIGINT REFERENCES members (id),
    detail TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX audit_by_activity ON audit (activity_id, id);
CREATE INDEX audit_by_subject ON audit (subject_id, activity_id);

-- Without these, deleting one member, answer or run would read these tables whole, with the rows of every course.
CREATE INDEX participants_to_member ON participants (member_id);
CREATE INDEX reviewing_grades_to_member ON reviewing_grades (member_id);
CREATE INDEX cases_to_member ON cases (member_id);
CREATE INDEX owners_to_member ON owners (member_id);
CREATE INDEX drafts_to_member ON drafts (member_id);
CREATE INDEX files_to_member ON files (member_id);
CREATE INDEX exercises_to_member ON exercises (member_id);
CREATE INDEX reminders_to_member ON reminders (member_id);
CREATE INDEX staff_grades_to_grader ON staff_grades (grader_id);
CREATE INDEX marks_to_grader ON marks (grader_id);
CREATE INDEX marks_to_answer ON marks (answer_id);
CREATE INDEX run_results_to_answer ON run_results (answer_id);
CREATE INDEX run_reviewers_to_member ON run_reviewers (member_id);
CREATE INDEX grades_to_member ON grades (member_id);
CREATE INDEX grades_to_run ON grades (run_id);
CREATE INDEX appeals_to_member ON appeals (member_id);
CREATE INDEX reports_to_member ON reports (member_id);
CREATE INDEX reports_to_answer ON reports (answer_id);
CREATE INDEX audit_to_actor ON audit (actor_id);
