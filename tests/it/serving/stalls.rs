//! Viewers who stop reading cost the server little, and not for long.

use super::*;

/// Results whose page, of about 12 MB, is more than the system will take in for a reader who is not reading.
fn large_results(round: u32) -> String {
    let long = "x".repeat(4000);
    format!("name,p1\nround-{round},9999\n") + &(0..600).map(|at| format!("{long}{at},{at}\n")).collect::<String>()
}

fn is_whole_page(mut viewer: TcpStream) -> bool {
    let mut received = Vec::new();
    viewer.read_to_end(&mut received).is_ok() && received.trim_ascii_end().ends_with(b"</html>")
}

#[test]
fn stalled_viewers_do_not_keep_old_pages_in_memory() {
    let folder = Folder::new().with("in.csv", large_results(0));
    let mut server = Server::start(&folder, "standings serve contest in.csv");
    let mut viewers = Vec::new();
    for round in 1..=5 {
        let mut viewer = server.request("GET", "/");
        viewer.read_exact(&mut [0; 100]).unwrap();
        viewers.push(viewer);
        save(&folder, "in.csv", large_results(round));
        server.says("updated");
    }
    assert!(is_whole_page(viewers.pop().unwrap()), "a viewer who is merely slow gets the page that they asked for");
    assert!(!is_whole_page(viewers.remove(0)));
}

#[test]
#[cfg(target_os = "linux")]
fn a_stalled_viewer_is_dropped() {
    let folder = Folder::new().with("in.csv", large_results(0));
    let server = Server::start(&folder, "standings serve contest in.csv");
    let sockets = || {
        let open = crate::common::files_in(format!("/proc/{}/fd", server.process.id()).as_ref());
        open.iter().flat_map(std::fs::read_link).filter(|to| to.to_string_lossy().starts_with("socket:")).count()
    };
    let mut viewer = server.request("GET", "/");
    viewer.read_exact(&mut [0; 100]).unwrap();
    let with_viewer = sockets();
    let deadline = Instant::now() + Duration::from_secs(120);
    while sockets() == with_viewer {
        assert!(Instant::now() < deadline, "the viewer is still connected");
        std::thread::sleep(Duration::from_millis(200));
    }
    assert!(!is_whole_page(viewer));
    assert!(is_whole_page(server.request("GET", "/")));
}
