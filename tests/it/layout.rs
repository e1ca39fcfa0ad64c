//! How `src/course` is laid out.

use std::path::Path;

use regex_lite::Regex;

fn sources(folder: &Path) -> Vec<(String, String)> {
    let read = |path: std::path::PathBuf| match path.is_dir() {
        true => sources(&path),
        false => vec![(path.display().to_string(), std::fs::read_to_string(path).unwrap())],
    };
    folder.read_dir().unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn a_dozen_modules_at_most_import_only_from_those_listed_before_them() {
    let course = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/course");
    let root = std::fs::read_to_string(course.join("mod.rs")).unwrap();
    let order: Vec<&str> = root.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';')).collect();
    assert_eq!(order.len() + 1, course.read_dir().unwrap().count());
    assert!(order.len() <= 12);
    for (place, module) in order.iter().enumerate() {
        // A path through `super` could hide an import from this test.
        let mut forbidden = vec![r"super::super".to_owned(), r"crate::(web|jobs|cli)\b".to_owned()];
        forbidden.extend(order[place + 1..].iter().map(|later| format!(r"course::(\{{[^;]*)?\b{later}\b")));
        let forbidden = Regex::new(&forbidden.join("|")).unwrap();
        for (path, source) in sources(&course.join(module)) {
            assert_eq!(forbidden.find(&source).map(|found| found.as_str()), None, "in {path}");
            assert!(!path.ends_with(&format!("{module}/mod.rs")) || !source.contains("super::"), "in {path}");
        }
    }
}

#[test]
fn the_rules_need_no_database() {
    for (path, source) in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/course/rules")) {
        assert!(!source.contains("Conn"), "in {path}");
    }
}
