//! However a file is saved, the board shows it whole or says that it is stale.

use super::*;

#[test]
fn it_follows_saves_to_the_results_the_decisions_and_the_rules() {
    let folder =
        results("name,p1 / Ana,5 / Rui,7").decisions("").with("mine.toml", "version = 1\nextends = \"contest\"\n");
    let server = Server::start(&folder, "standings serve mine.toml in.csv --decisions d.csv");
    assert!(server.address.starts_with("127.0.0.1:"));
    assert!(server.get("/standings.csv").ends_with("1,Rui,7\n2,Ana,5\n"));
    folder.run("printf 'name,p1\\nAna,5\\nRui,7\\nZoe,9\\n' > draft && mv draft in.csv").succeeds();
    server.pushes("Zoe");
    folder.run("echo 'Zoe,penalty,8,late,' >> d.csv").succeeds();
    server.pushes("(late)");
    folder.run("printf '[setup]\\ntitle = \"Finals\"\\n' >> mine.toml").succeeds();
    server.pushes("Finals");
    assert!(server.get("/standings.json").contains(r#"{"rank":3,"competitor":"Zoe","total":1}"#));
}

#[test]
fn a_bad_or_half_written_save_keeps_the_last_good_table() {
    let folder = results("name,p1 / Ana,55 / Rui,77");
    let mut server = Server::start(&folder, "standings serve contest in.csv");
    for (content, complaint) in
        [("name,p1\nAna,secret\n", "secret"), ("name,p1\nAna,55\nRui,7", "half-written"), ("", "in.csv")]
    {
        std::fs::write(folder.path("in.csv"), content).unwrap();
        server.says(complaint);
        server.pushes("data:stale");
        let data = server.get("/standings.csv");
        assert!(data.contains("standings-stale: true") && data.ends_with("1,Rui,77\n2,Ana,55\n"), "{data}");
        assert!(!server.get("/").contains("secret"));
        std::fs::write(folder.path("in.csv"), lines("name,p1 / Ana,55 / Rui,77")).unwrap();
        server.pushes("data:live");
    }
}

#[test]
fn it_follows_a_folder_that_is_replaced() {
    let folder = Folder::new();
    folder.run("mkdir live && printf 'name,p1\\nAna,5\\n' > live/in.csv").succeeds();
    let server = Server::start(&folder, "standings serve contest live/in.csv");
    folder.run("mv live old && mkdir live").succeeds();
    server.pushes("data:stale");
    for name in ["Rui", "Zoe"] {
        save(&folder, "live/in.csv", format!("name,p1\n{name},7\n"));
        server.shows(&format!("1,{name},7"));
    }
}

#[test]
#[cfg(unix)]
fn it_follows_a_link_that_is_pointed_elsewhere() {
    let folder = Folder::new();
    folder.run("mkdir heat final && ln -s heat today && ln -s today/in.csv in.csv").succeeds();
    save(&folder, "heat/in.csv", lines("name,p1 / Ana,5"));
    save(&folder, "final/in.csv", lines("name,p1 / Rui,7"));
    let server = Server::start(&folder, "standings serve contest in.csv");
    folder.run("ln -sfn final today").succeeds();
    server.shows("1,Rui,7");
    add(&folder, "final/in.csv", "Zoe,6\n");
    server.shows("1,Rui,7 / 2,Zoe,6");
}

#[test]
fn it_finds_a_change_of_which_the_system_says_nothing() {
    // A write through a hard link in another folder is not announced, as on a network drive.
    let folder = results("name,p1 / Ana,5");
    folder.run("mkdir far && ln in.csv far/in.csv").succeeds();
    let server = Server::start(&folder, "standings serve contest in.csv");
    add(&folder, "far/in.csv", "Rui,4\n");
    server.shows("1,Ana,5 / 2,Rui,4");

    let mut file = File::options().write(true).open(folder.path("far/in.csv")).unwrap();
    let modified = file.metadata().unwrap().modified().unwrap();
    file.write_all(lines("name,p1 / Ana,3").as_bytes()).unwrap();
    file.set_modified(modified).unwrap();
    server.shows("1,Rui,4 / 2,Ana,3");
}

#[test]
fn an_unfinished_last_line_waits_with_a_word_to_the_operator() {
    let folder = results("car,lap,time / 14,1,47.5 / 9,1,47.9");
    let mut server = Server::start(&folder, "standings serve race in.csv");
    let before = server.get("/standings.csv");
    let before = before.split("\r\n\r\n").nth(1).unwrap().trim_end();
    add(&folder, "in.csv", "14,2,4");
    server.says("last line");
    server.says("updated");
    assert!(server.is_showing(before));
    add(&folder, "in.csv", "8.1");
    server.says("updated");
    assert!(server.is_showing(before));
    add(&folder, "in.csv", "23\n");
    server.says("updated");
    assert!(server.get("/standings.csv").contains("1,14,2,1:35.623,"));
}

#[test]
fn a_feed_that_comes_in_blocks_is_shown_to_its_last_whole_line() {
    let feed = crate::seasons::FEED.to_owned() + &team("t8", "Eighth") + &team("t9", "Ninth") + &team("t10", "Tenth");
    let cuts = ["Eighth", "Ninth", "Tenth"].map(|name| feed.find(name).unwrap());
    let folder = Folder::new().with("feed.ndjson", &feed[..cuts[0]]);
    let mut download = open_to_add(&folder, "feed.ndjson");
    let server = Server::start(&folder, "standings serve icpc feed.ndjson");
    assert!(server.get("/standings.csv").contains("Early Birds"));
    for (block, name) in [(cuts[0]..cuts[1], "Eighth"), (cuts[1]..cuts[2], "Ninth"), (cuts[2]..feed.len(), "Tenth")] {
        download.write_all(feed[block].as_bytes()).unwrap();
        server.pushes(name);
        assert!(server.get("/standings.csv").contains("standings-stale: false"));
    }
}

#[test]
fn results_that_never_end_in_a_line_break_keep_their_last_row() {
    let folder = Folder::new().with("in.csv", "name,p1\nAna,5\nRui,4");
    let server = Server::start(&folder, "standings serve contest in.csv");
    assert!(server.is_showing("1,Ana,5 / 2,Rui,4"));
    save(&folder, "in.csv", "name,p1\nAna,5\nRui,4\nZoe,3");
    server.shows("2,Rui,4 / 3,Zoe,3");
    save(&folder, "in.csv", "name,p1\nAna,5\nRui,4\nZoe,30");
    server.shows("1,Zoe,30 / 2,Ana,5 / 3,Rui,4");
}

#[test]
fn decisions_saved_with_no_final_line_break_take_effect() {
    let header = "competitor,decision,reason,value\n";
    let folder = results("name,p1 / Ana,50 / Rui,45").with("d.csv", header);
    let server = Server::start(&folder, "standings serve contest in.csv --decisions d.csv");
    add(&folder, "d.csv", "Ana,penalty,late,10");
    server.shows("1,Rui,45 / 2,Ana,40");
    add(&folder, "d.csv", "\nRui,penalty,late,20\n");
    server.shows("1,Ana,40 / 2,Rui,25");
    // This is what a save cut short looks like, and also what taking back a digit does.
    save(&folder, "d.csv", format!("{header}Ana,penalty,late,10\nRui,penalty,late,2"));
    server.shows("1,Rui,43 / 2,Ana,40");
}

#[test]
fn a_workbook_that_is_slow_to_save_draws_no_warning() {
    let workbook = |score: u32| {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        let sheet = workbook.add_worksheet();
        sheet.write_row(0, 0, ["name", "p1"]).unwrap().write(1, 0, "Ana").unwrap().write(1, 1, score).unwrap();
        workbook.save_to_buffer().unwrap()
    };
    let folder = Folder::new().with("in.xlsx", workbook(5));
    let mut server = Server::start(&folder, "standings serve contest in.xlsx");
    let new = workbook(8);
    let mut file = File::create(folder.path("in.xlsx")).unwrap();
    file.write_all(&new[..1000]).unwrap();
    std::thread::sleep(Duration::from_millis(300));
    file.write_all(&new[1000..]).unwrap();
    drop(file);
    assert_eq!(server.says(""), "note: updated");
    assert!(server.is_showing("1,Ana,8"));
}
