//! Every library in the binary may be passed on under Peerloom's own terms.

use std::process::Command;

const ALLOWED: [&str; 14] = [
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "CDLA-Permissive-2.0",
    "ISC",
    "MIT",
    "MIT-0",
    "PostgreSQL",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
];

#[test]
fn every_dependency_has_a_permissive_licence() {
    let arguments = ["tree", "--frozen", "--edges", "normal,build", "--prefix", "none", "--format", "{p}|{l}"];
    let tree =
        crate::command_line::run(Command::new(env!("CARGO")).args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")))
            .unwrap();
    let is_allowed = |line: &&str| {
        let text = line.split_once('|').unwrap().1.trim_end_matches(" (*)");
        let terms = spdx::Expression::parse_mode(text, spdx::ParseMode::LAX);
        terms.is_ok_and(|terms| terms.evaluate(|need| need.license.id().is_some_and(|id| ALLOWED.contains(&id.name))))
    };
    assert!(tree.lines().count() > 100, "{tree}");
    assert_eq!(tree.lines().filter(|line| !is_allowed(line)).collect::<Vec<_>>(), [""; 0]);
}
