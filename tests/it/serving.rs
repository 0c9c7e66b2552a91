//! The live board, over plain HTTP on loopback. `tests/browser` covers what a browser does with it.

use crate::common::{Folder, lines, results};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Stdio};
use std::time::{Duration, Instant};

pub(crate) struct Server {
    process: Child,
    messages: BufReader<ChildStderr>,
    address: String,
}

impl Server {
    pub(crate) fn start(folder: &Folder, command: &str) -> Self {
        let mut process = folder.command(&format!("exec {command} --port 0")).stderr(Stdio::piped()).spawn().unwrap();
        let mut server =
            Self { messages: BufReader::new(process.stderr.take().unwrap()), process, address: String::new() };
        server.address = server.says("serving").split('/').nth(2).unwrap().to_owned();
        server
    }

    /// Reads the operator's terminal as far as a line with this text.
    fn says(&mut self, text: &str) -> String {
        (&mut self.messages).lines().map(Result::unwrap).find(|line| line.contains(text)).expect("the server ended")
    }

    fn request(&self, method: &str, path: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        write!(stream, "{method} {path} HTTP/1.0\r\n\r\n").unwrap();
        stream
    }

    pub(crate) fn get(&self, path: &str) -> String {
        std::io::read_to_string(self.request("GET", path)).unwrap()
    }

    /// Waits on the event stream, as a browser does, until it has this text.
    fn pushes(&self, text: &str) {
        let deadline = Instant::now() + Duration::from_secs(60);
        let lines = BufReader::new(self.request("GET", "/events")).lines().map(Result::unwrap);
        assert!(lines.take_while(|_| Instant::now() < deadline).any(|line| line.contains(text)), "no {text}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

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
fn it_is_read_only_and_serves_no_files() {
    let folder = results("name,p1 / Ana,5");
    let server = Server::start(&folder, "standings serve contest in.csv");
    assert!(server.get("/in.csv").contains(" 404 "));
    assert!(std::io::read_to_string(server.request("POST", "/")).unwrap().contains(" 405 "));
    folder.run("standings serve contest").refuses(&["standard input"]);
    folder
        .run(&format!("standings serve contest in.csv --port {}", server.address.split(':').nth(1).unwrap()))
        .refuses(&["--port"]);
}

#[test]
fn it_stops_cleanly_with_a_browser_connected() {
    let folder = results("name,p1 / Ana,5");
    let mut server = Server::start(&folder, "standings serve contest in.csv");
    let mut viewer = server.request("GET", "/events");
    viewer.read_exact(&mut [0; 100]).unwrap();
    folder.run(&format!("kill -INT {}", server.process.id())).succeeds();
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}

#[test]
fn only_the_public_board_honours_a_feeds_freeze() {
    let folder = Folder::new().with("in.csv", crate::seasons::FEED);
    let solved_late = "1,t2,Late Risers,2,";
    assert!(!Server::start(&folder, "standings serve icpc in.csv").get("/standings.csv").contains(solved_late));
    assert!(
        Server::start(&folder, "standings serve icpc in.csv --set freeze=off")
            .get("/standings.csv")
            .contains(solved_late)
    );
    folder.rank("icpc").says(&[solved_late]);
}
