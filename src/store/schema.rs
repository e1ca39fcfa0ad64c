//! The tables of `migrations/`, as diesel sees them.

diesel::table! {
    signing_keys (id) {
        id -> BigInt,
        encrypted_key -> Text,
        created_at -> BigInt,
    }
}

diesel::table! {
    platforms (id) {
        id -> BigInt,
        issuer -> Text,
        client_id -> Text,
        auth_url -> Text,
        token_url -> Text,
        jwks_url -> Text,
        disabled -> Bool,
        self_registered -> Bool,
        encrypted_workshop_token -> Nullable<Text>,
quiet_until -> BigInt,
    }
}

diesel::table! {
    deployments (platform_id, deployment) {
        platform_id -> BigInt,
        deployment -> Text,
    }
}

diesel::table! {
    spent_logins (login) {
        login -> Text,
        expires_at -> BigInt,
    }
}

diesel::table! {
    courses (id) {
        id -> BigInt,
        platform_id -> BigInt,
        deployment -> Text,
        context -> Text,
        title -> Text,
        roster_url -> Nullable<Text>,
        roster_read_at -> Nullable<BigInt>,
        roster_error -> Nullable<Text>,
        history -> Text,
        diagnosis -> Nullable<Text>,
locale -> Text,
    }
}

diesel::table! {
    members (id) {
        id -> BigInt,
        course_id -> BigInt,
        subject -> Text,
        name -> Nullable<Text>,
        email -> Nullable<Text>,
        id_number -> Nullable<Text>,
        username -> Nullable<Text>,
        launched_at -> Nullable<BigInt>,
        launched_as_staff -> Bool,
        listed_as -> Text,
        standing -> Text,
locale -> Text,
    }
}

diesel::table! {
    activities (id) {
        id -> BigInt,
        course_id -> BigInt,
        link -> Text,
        title -> Text,
        columns_url -> Nullable<Text>,
        column_url -> Nullable<Text>,
        reviewing_column_url -> Nullable<Text>,
        seed -> BigInt,
        kind -> Text,
        settings -> Nullable<Text>,
        text_changes -> BigInt,
        released_at -> Nullable<BigInt>,
        start -> Text,
        origin -> Text,
        module -> Nullable<BigInt>,
        cohort -> BigInt,
        under_way -> Nullable<Text>,
    }
}

diesel::table! {
    participants (activity_id, member_id) {
        activity_id -> BigInt,
        member_id -> BigInt,
    }
}

diesel::table! {
    reviewing_grades (activity_id, member_id) {
        activity_id -> BigInt,
        member_id -> BigInt,
        points -> Double,
    }
}

diesel::table! {
    owners (activity_id, member_id) {
        activity_id -> BigInt,
        member_id -> BigInt,
    }
}

diesel::table! {
    rubrics (id) {
        id -> BigInt,
        activity_id -> BigInt,
        body -> Text,
        created_at -> BigInt,
    }
}

diesel::table! {
    drafts (activity_id, member_id) {
        activity_id -> BigInt,
        member_id -> BigInt,
        texts -> Text,
        revision -> BigInt,
        editor -> Text,
        saved_at -> BigInt,
        answer_revision -> BigInt,
    }
}

diesel::table! {
    answers (id) {
        id -> BigInt,
        activity_id -> BigInt,
        revision -> BigInt,
        handed_in_at -> BigInt,
        reviewable -> Bool,
        review_load -> BigInt,
        tie_break -> BigInt,
        cluster -> BigInt,
        cluster_size -> BigInt,
        hidden -> Bool,
        group_id -> BigInt,
        kept_extension -> Nullable<BigInt>,
        queue_changed_at -> Nullable<BigInt>,
        hidden_by_owner -> Bool,
    }
}

diesel::table! {
    authors (activity_id, member_id) {
        activity_id -> BigInt,
        member_id -> BigInt,
        answer_id -> BigInt,
        unshared_extension -> Nullable<BigInt>,
    }
}

diesel::table! {
    former_authors (member_id, answer_id) {
        activity_id -> BigInt,
        member_id -> BigInt,
        answer_id -> BigInt,
    }
}

diesel::table! {
    answer_texts (answer_id, revision, part) {
        answer_id -> BigInt,
        revision -> BigInt,
        part -> BigInt,
        handed_in_at -> BigInt,
        text -> Text,
    }
}

diesel::table! {
    reviews (id) {
        id -> BigInt,
        activity_id -> BigInt,
        answer_id -> BigInt,
        answer_revision -> BigInt,
        reviewer_id -> BigInt,
        rubric_id -> BigInt,
        state -> Text,
        lease_ends_at -> BigInt,
        opened_at -> Nullable<BigInt>,
        finished_at -> Nullable<BigInt>,
        after_release -> Bool,
        levels -> Text,
        comment -> Text,
        criterion_comments -> Text,
        comment_words -> BigInt,
        comment_hash -> BigInt,
        visibility -> Text,
        hidden_by_owner -> Bool,
        weight -> Double,
        stamp -> Text,
        remote_id -> BigInt,
    }
}

diesel::table! {
    staff_grades (answer_id) {
        answer_id -> BigInt,
        activity_id -> BigInt,
        answer_revision -> BigInt,
        rubric_id -> BigInt,
        grader_id -> BigInt,
        levels -> Text,
        comment -> Text,
        criterion_comments -> Text,
        anchor -> Bool,
        graded_at -> BigInt,
        replaces_override -> Nullable<Double>,
        is_copy_of_override -> Bool,
    }
}

diesel::table! {
    marks (id) {
        id -> BigInt,
        activity_id -> BigInt,
        part -> BigInt,
        answer_id -> BigInt,
        revision -> BigInt,
        alone -> Bool,
        level -> BigInt,
        comment -> Text,
        errors_before -> Nullable<Double>,
        grader_id -> BigInt,
        created_at -> BigInt,
    }
}

diesel::table! {
    samples (id) {
        id -> BigInt,
        activity_id -> BigInt,
        body -> Text,
    }
}

diesel::table! {
    vectors (activity_id, model, fingerprint) {
        activity_id -> BigInt,
        model -> Text,
        fingerprint -> Text,
        vector -> Binary,
    }
}

diesel::table! {
    uploads (activity_id) {
        activity_id -> BigInt,
        body -> Text,
        created_at -> BigInt,
    }
}

diesel::table! {
    runs (id) {
        id -> BigInt,
        activity_id -> BigInt,
        rubric_id -> BigInt,
        recipe -> Text,
        state -> Text,
        percent -> BigInt,
        report -> Text,
        released -> Bool,
        redacted -> Bool,
        created_at -> BigInt,
    }
}

diesel::table! {
    run_results (run_id, answer_id) {
        run_id -> BigInt,
        answer_id -> BigInt,
        result -> Text,
    }
}

diesel::table! {
    run_reviewers (run_id, member_id) {
        run_id -> BigInt,
        member_id -> BigInt,
        result -> Text,
    }
}

diesel::table! {
    grades (id) {
        id -> BigInt,
        activity_id -> BigInt,
        member_id -> BigInt,
        kind -> Text,
        run_id -> BigInt,
        points -> Double,
        out_of -> Double,
        explanation -> Text,
        outcome -> Text,
        released_at -> BigInt,
        revision -> BigInt,
        sync_state -> Text,
        sync_note -> Text,
        failures -> BigInt,
        due_at -> BigInt,
        ledger -> Text,
        adjustments -> Text,
        reviews_asked -> Nullable<BigInt>,
        earlier_points -> Nullable<Double>,
    }
}

diesel::table! {
    jobs (kind, target) {
        kind -> Text,
        target -> BigInt,
        requests -> BigInt,
        due_at -> BigInt,
        lease -> BigInt,
        lease_ends_at -> BigInt,
        attempts -> BigInt,
        last_error -> Nullable<Text>,
lane -> BigInt,
    }
}

diesel::table! {
    audit (id) {
        id -> BigInt,
        activity_id -> BigInt,
        actor_id -> BigInt,
        action -> Text,
        subject_id -> Nullable<BigInt>,
        detail -> Text,
        created_at -> BigInt,
    }
}

diesel::table! {
    invitations (fingerprint) {
        fingerprint -> Text,
        expires_at -> BigInt,
        tries -> BigInt,
        in_use -> Bool,
    }
}

diesel::table! {
    launch_faults (platform_id, cause) {
        platform_id -> BigInt,
        cause -> Text,
        last_at -> BigInt,
    }
}

diesel::table! {
    facts (name) {
        name -> Text,
        value -> Text,
    }
}

diesel::table! {
    files (id) {
        id -> BigInt,
        activity_id -> BigInt,
        member_id -> BigInt,
        name -> Text,
        format -> Text,
        text -> Text,
        size -> BigInt,
        digest -> Text,
    }
}

diesel::table! {
    blobs (id) {
        id -> BigInt,
        file_id -> Nullable<BigInt>,
        role -> Text,
        size -> BigInt,
        keep_until -> BigInt,
    }
}

diesel::table! {
    blob_chunks (blob_id, place) {
        blob_id -> BigInt,
        place -> BigInt,
        bytes -> Binary,
    }
}

diesel::table! {
    staged (activity_id, batch, place) {
        activity_id -> BigInt,
        batch -> BigInt,
        place -> BigInt,
        member_id -> Nullable<BigInt>,
        body -> Text,
        keep_until -> BigInt,
    }
}

diesel::table! {
    erasure_log (seal) {
        seal -> Text,
        member_id -> BigInt,
        activity_id -> Nullable<BigInt>,
    }
}

diesel::table! {
    answer_files (answer_id, revision, file_id) {
        answer_id -> BigInt,
        revision -> BigInt,
        file_id -> BigInt,
    }
}

diesel::table! {
    workshops (activity_id) {
        activity_id -> BigInt,
        body -> Text,
        encrypted_token -> Nullable<Text>,
    }
}

diesel::table! {
    submissions (answer_id) {
        answer_id -> BigInt,
        activity_id -> BigInt,
        remote_id -> BigInt,
        modified_at -> BigInt,
        grade -> Nullable<Double>,
        overridden -> Nullable<Double>,
        calculated -> Nullable<Double>,
        gone -> Bool,
        override_feedback -> Text,
        override_withdrawn -> Bool,
    }
}

diesel::table! {
    exceptions (activity_id, member_id) {
        activity_id -> BigInt,
        member_id -> BigInt,
        answers_due -> Nullable<BigInt>,
        reviews_due -> Nullable<BigInt>,
        excused_at -> Nullable<BigInt>,
        waived -> Bool,
        joined_at -> Nullable<BigInt>,
        adjustment -> Double,
        adjustment_out_of -> Double,
        reason -> Text,
    }
}

diesel::table! {
    teams (id) {
        id -> BigInt,
        activity_id -> BigInt,
        name -> Text,
        code -> Text,
    }
}

diesel::table! {
    team_members (activity_id, member_id) {
        activity_id -> BigInt,
        member_id -> BigInt,
        team_id -> BigInt,
    }
}

diesel::table! {
    course_groups (id) {
        id -> BigInt,
        course_id -> BigInt,
        remote_id -> BigInt,
        name -> Text,
    }
}

diesel::table! {
    erasures (activity_id, subject) {
        activity_id -> BigInt,
        subject -> Text,
    }
}

diesel::table! {
    sent_forms (activity_id, member_id) {
        activity_id -> BigInt,
        member_id -> BigInt,
        fingerprint -> Text,
        reply -> Text,
        sent_at -> BigInt,
    }
}

diesel::table! {
    votes (review_id, member_id) {
        activity_id -> BigInt,
        member_id -> BigInt,
        review_id -> BigInt,
        helpful -> Bool,
        earns_credit -> Bool,
    }
}

diesel::table! {
    student_facts (activity_id, member_id) {
        activity_id -> BigInt,
        member_id -> BigInt,
        answers_due -> Nullable<BigInt>,
        reviews_due -> Nullable<BigInt>,
        excused_at -> Nullable<BigInt>,
        waived -> Bool,
        joined_at -> Nullable<BigInt>,
        adjustment -> Double,
        adjustment_out_of -> Double,
        reason -> Text,
        team_id -> Nullable<BigInt>,
        answer_id -> Nullable<BigInt>,
        revision -> BigInt,
        handed_in_at -> BigInt,
        group_id -> BigInt,
        kept_extension -> Nullable<BigInt>,
        unshared_extension -> Nullable<BigInt>,
        graded_at -> Nullable<BigInt>,
        replaces_override -> Nullable<Double>,
        overridden -> Nullable<Double>,
        first_review_at -> Nullable<BigInt>,
        reviewing_since -> Nullable<BigInt>,
        has_moved -> Bool,
        released -> Bool,
        erased -> Bool,
    }
}

diesel::table! {
    appeals (id) {
        id -> BigInt,
        activity_id -> BigInt,
        member_id -> BigInt,
        points -> Double,
        reason -> Text,
        created_at -> BigInt,
        decided_at -> Nullable<BigInt>,
        changed -> Bool,
        reply -> Text,
    }
}

diesel::table! {
    reports (id) {
        id -> BigInt,
        activity_id -> BigInt,
        member_id -> BigInt,
        answer_id -> BigInt,
        review_id -> Nullable<BigInt>,
        reason -> Text,
        created_at -> BigInt,
        settled -> Bool,
    }
}

diesel::table! {
    examples (id) {
        id -> BigInt,
        activity_id -> BigInt,
        rubric_id -> BigInt,
        text -> Text,
        levels -> Text,
        comment -> Text,
        criterion_comments -> Text,
    }
}

diesel::table! {
    exercises (activity_id, member_id, example_id) {
        activity_id -> BigInt,
        member_id -> BigInt,
        example_id -> BigInt,
        rubric_id -> BigInt,
        levels -> Text,
        comment -> Text,
        criterion_comments -> Text,
    }
}

diesel::table! {
    reminders (activity_id, member_id, due_at) {
        activity_id -> BigInt,
        member_id -> BigInt,
        due_at -> BigInt,
    }
}

diesel::table! {
    journal (member_id, scope) {
        scope -> BigInt,
        member_id -> BigInt,
        serial -> BigInt,
    }
}

diesel::table! {
    schema_versions (version) {
        version -> BigInt,
    }
}

diesel::allow_tables_to_appear_in_same_query!(
    exceptions,
    erasures,
    activities,
    answer_files,
    answer_texts,
    answers,
    authors,
    courses,
    files,
    former_authors,
    grades,
    marks,
    members,
    participants,
    platforms,
    reviews,
    run_results,
    rubrics,
    run_reviewers,
    runs,
    sent_forms,
    staged,
    submissions
);
