//! Runs every command in the manual, and holds the outputs shown there to the real ones.

use crate::common::{Folder, assert_file_holds, files_in, root};
use crate::serving::Server;

/// What a terminal would show: messages, then the output. A server is started, asked for its page, and stopped.
fn transcript(folder: &Folder, command: &str) -> (i32, String) {
    if command.starts_with("standings serve") {
        let server = Server::start(folder, command);
        assert!(server.get("/").contains("<table"), "{command}");
        return (0, String::new());
    }
    let run = folder.run(command);
    (run.status, run.err + &run.out)
}

#[test]
fn every_command_in_the_manual_does_what_it_shows() {
    let mut commands = 0;
    for path in [files_in(root()), files_in(&root().join("docs"))].concat() {
        if path.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        let (folder, mut actual, mut in_console) = (Folder::new().with_copy_of("examples"), String::new(), false);
        for line in std::fs::read_to_string(&path).unwrap().lines() {
            match line.strip_prefix("$ ") {
                Some(command) if in_console => {
                    actual += &format!("{line}\n{}", transcript(&folder, command).1);
                    commands += 1;
                }
                _ if in_console && line != "```" => {}
                _ => {
                    in_console = line == "```console";
                    actual += &format!("{line}\n");
                }
            }
            // Commands within the text show no output, and have only to work. Capitals mark a form, not an example.
            let is_example = |code: &&str| {
                code.starts_with("standings ") && !["NAME", "FILE", "RULES"].iter().any(|form| code.contains(form))
            };
            for command in line.split('`').skip(1).step_by(2).filter(is_example).filter(|_| !in_console) {
                let (status, said) = transcript(&folder, command);
                assert_eq!(status, i32::from(command.contains(" check ")), "{command}: {said}");
                commands += 1;
            }
        }
        assert_file_holds(&path, &actual);
    }
    assert!(commands > 50, "only {commands} commands were found");
}
