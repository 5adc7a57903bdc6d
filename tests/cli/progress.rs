//! The line that shows how far a long run has come.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::thread;
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};

use crate::cli::sandbox::{Sandbox, topic};

const ERASE_LINE: &str = "\r\x1b[K";

/// The screen, and the end of the terminal that a program writes to.
fn terminal() -> (File, OwnedFd) {
    let screen = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&screen).unwrap();
    pty::unlockpt(&screen).unwrap();
    let name = pty::ptsname(&screen, Vec::new()).unwrap();
    let device = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
    (screen.into(), device)
}

#[test]
fn a_terminal_is_shown_progress_and_then_a_clean_line() {
    let sandbox = Sandbox::new(&[]);
    let (mut screen, device) = terminal();
    // The run lasts for as long as its standard input is open.
    let mut child = sandbox.command("validate -").env("TERM", "xterm").stderr(device).spawn().unwrap();
    let line = format!("{ERASE_LINE}checking file 1 of 1");
    let mut first = vec![0; line.len()];
    screen.read_exact(&mut first).unwrap();
    assert_eq!(String::from_utf8_lossy(&first), line);

    child.stdin.take().unwrap().write_all(topic("a", "").as_bytes()).unwrap();
    let mut rest = Vec::new();
    // A terminal that has been closed gives an error where a pipe would end.
    let _ = screen.read_to_end(&mut rest);
    assert_eq!(String::from_utf8_lossy(&rest).replace(&line, ""), ERASE_LINE);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_pipe_is_shown_none() {
    let sandbox = Sandbox::new(&[]);
    let mut child = sandbox.command("validate -").env("TERM", "xterm").spawn().unwrap();
    thread::sleep(Duration::from_millis(1200));
    child.stdin.take().unwrap().write_all(topic("a", "").as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
