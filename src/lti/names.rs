//! The identifiers that the specifications fix.

pub const CLAIM: &str = "https://purl.imsglobal.org/spec/lti/claim/";
pub const GRADES_CLAIM: &str = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint";
pub const ROSTER_CLAIM: &str = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice";
pub const MEMBERSHIP: &str = "http://purl.imsglobal.org/vocab/lis/v2/membership";

pub const COLUMN_SCOPE: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem";
pub const READ_COLUMN_SCOPE: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly";
pub const RESULT_SCOPE: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly";
pub const SCORE_SCOPE: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/score";
pub const ROSTER_SCOPE: &str = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly";
pub const SCOPES: [&str; 5] = [COLUMN_SCOPE, READ_COLUMN_SCOPE, RESULT_SCOPE, SCORE_SCOPE, ROSTER_SCOPE];

pub const COLUMN_TYPE: &str = "application/vnd.ims.lis.v2.lineitem+json";
pub const COLUMNS_TYPE: &str = "application/vnd.ims.lis.v2.lineitemcontainer+json";
pub const RESULTS_TYPE: &str = "application/vnd.ims.lis.v2.resultcontainer+json";
pub const SCORE_TYPE: &str = "application/vnd.ims.lis.v1.score+json";
pub const ROSTER_TYPE: &str = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json";

pub const DEEP_LINKING_CLAIM: &str = "https://purl.imsglobal.org/spec/lti-dl/claim/";
pub const TOOL_CONFIGURATION: &str = "https://purl.imsglobal.org/spec/lti-tool-configuration";

/// Our own custom parameters.
pub const START: &str = "peerloom_start";
pub const ORIGIN: &str = "peerloom_origin";
pub const ZONE: &str = "peerloom_zone";
pub const HISTORY: &str = "peerloom_history";
