//! What `-o` does to whatever is already at its path. These need links, modes, pipes and signals.
#![cfg(unix)]

use crate::common::{Folder, files_in, results};
use std::time::{Duration, Instant};

const RANK: &str = "standings rank contest in.csv --format csv";
const TABLE: &str = "rank,competitor,total\n1,Ana,5\n";

fn folder() -> Folder {
    results("name,p1 / Ana,5")
}

fn drafts(folder: &Folder) -> usize {
    let paths = files_in(&folder.path(""));
    paths.iter().filter(|path| path.file_name().unwrap().to_string_lossy().starts_with(".standings-")).count()
}

#[test]
fn a_log_that_the_shell_has_opened_is_added_to() {
    for redirected in ["/dev/stdout >>", "/dev/fd/1 >>", "/dev/stderr 2>>", "/dev/fd/3 3>>", "link >>"] {
        let folder = folder().with("log", "earlier\n");
        folder.run(&format!("ln -s /dev/stdout link && {RANK} -o {redirected} log")).succeeds();
        assert_eq!(folder.read("log"), format!("earlier\n{TABLE}"), "{redirected}");
    }
}

#[test]
fn standard_output_by_its_path_keeps_its_place_among_other_commands() {
    let folder = folder();
    folder.run(&format!("(echo before; {RANK} -o /dev/stdout; echo after) > log")).succeeds();
    assert_eq!(folder.read("log"), format!("before\n{TABLE}after\n"));
}

#[test]
fn a_read_only_file_is_refused_and_no_other_output_changes() {
    let folder = folder().with("signed.csv", "signed").with("other.csv", "old");
    folder.run("chmod a-w signed.csv && ln -s signed.csv link.csv").succeeds();
    for name in ["signed.csv", "link.csv"] {
        folder.run(&format!("{RANK} -o other.csv -o {name}")).refuses(&[name, "read-only"]);
    }
    assert_eq!(folder.read("signed.csv"), "signed");
    assert_eq!(folder.read("other.csv"), "old");
    assert_eq!(drafts(&folder), 0);
}

#[test]
fn a_link_to_a_file_yet_to_be_made_stays_a_link() {
    let folder = folder();
    folder.run("mkdir site && ln -s final.csv site/latest.csv && ln -s site/latest.csv out.csv").succeeds();
    folder.run(&format!("{RANK} -o out.csv")).succeeds();
    assert!(folder.path("out.csv").is_symlink() && folder.path("site/latest.csv").is_symlink());
    assert_eq!(folder.read("site/final.csv"), TABLE);
}

#[test]
fn a_link_that_leads_nowhere_is_refused_and_stays() {
    for (target, complaint) in [("gone/final.csv", "no such folder"), ("out.csv", "circle")] {
        let folder = folder();
        folder.run(&format!("ln -s {target} out.csv && {RANK} -o out.csv")).refuses(&["out.csv", complaint]);
        assert!(folder.path("out.csv").is_symlink());
    }
}

#[test]
fn an_interrupted_run_leaves_the_old_output_and_no_draft() {
    // Whatever started the tests may be ignoring signals, which the command would then ignore too.
    let start = if cfg!(target_os = "linux") { "exec env --default-signal" } else { "exec" };
    for signal in ["INT", "TERM", "HUP"] {
        let folder = folder().with("out.csv", "old");
        folder.run("mkfifo unread.csv").succeeds();
        // Nobody reads the pipe, so the run waits there with its first output still a draft.
        let mut run = folder.command(&format!("{start} {RANK} -o out.csv -o unread.csv")).spawn().unwrap();
        let deadline = Instant::now() + Duration::from_secs(60);
        while drafts(&folder) == 0 {
            assert!(Instant::now() < deadline, "no draft was made");
            std::thread::sleep(Duration::from_millis(10));
        }
        folder.run(&format!("kill -{signal} {}", run.id())).succeeds();
        assert!(!run.wait().unwrap().success());
        assert_eq!((drafts(&folder), folder.read("out.csv").as_str()), (0, "old"), "{signal}");
    }
}
