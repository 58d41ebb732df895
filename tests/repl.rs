//! The REPL, driven through a real pseudo-terminal.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{ptr, thread};

/// Only a hang should reach this, however slow the machine is.
const TIMEOUT: Duration = Duration::from_secs(120);

const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

struct Session {
    child: Child,
    keyboard: File,
    screen: Receiver<Vec<u8>>,
    unread: String,
}

fn open_terminal() -> (File, OwnedFd) {
    let (mut controller, mut terminal) = (0, 0);
    let size = libc::winsize { ws_row: 24, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: the pointers are valid or null, and on success both descriptors are new and ours alone.
    let (controller, terminal) = unsafe {
        assert_eq!(libc::openpty(&mut controller, &mut terminal, ptr::null_mut(), ptr::null(), &size), 0);
        (File::from_raw_fd(controller), OwnedFd::from_raw_fd(terminal))
    };
    // A clone is closed on exec, so the REPL gets a hang-up if the test dies.
    (controller.try_clone().unwrap(), terminal.try_clone().unwrap())
}

impl Session {
    fn start(history: &Path) -> Self {
        let (keyboard, terminal) = open_terminal();
        let mut command = Command::new(env!("CARGO_BIN_EXE_tinynode"));
        command.env_clear().env("TERM", "xterm").env("NO_COLOR", "1").env("NODE_REPL_HISTORY", history);
        command.stdin(terminal.try_clone().unwrap()).stdout(terminal.try_clone().unwrap()).stderr(terminal);
        // SAFETY: the closure makes two system calls and allocates nothing.
        unsafe {
            command.pre_exec(|| {
                rustix::process::setsid()?;
                Ok(rustix::process::ioctl_tiocsctty(rustix::stdio::stdin())?)
            });
        }
        let child = command.spawn().unwrap();

        let (sender, screen) = mpsc::channel();
        let mut output = keyboard.try_clone().unwrap();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let mut session = Self { child, keyboard, screen, unread: String::new() };
        session.expect("> ");
        session
    }

    fn without_history() -> Self {
        Self::start(Path::new(""))
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits for the text, and forgets everything up to its end.
    fn expect(&mut self, text: &str) -> &mut Self {
        while !self.unread.contains(text) {
            let Ok(bytes) = self.screen.recv_timeout(TIMEOUT) else { panic!("no {text:?} in {:?}", self.unread) };
            self.unread.push_str(&String::from_utf8_lossy(&bytes));
        }
        self.unread = self.unread.split_once(text).unwrap().1.to_owned();
        self
    }

    fn enter(&mut self, keys: &str, result: &str) -> &mut Self {
        self.press(keys).press("\r").expect(&format!("\n{result}\r\n")).expect("> ")
    }

    fn expect_clean_exit(&mut self) {
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn evaluates_and_remembers_the_last_value() {
    let mut repl = Session::without_history();
    repl.enter("6 * 7", "42").enter("_ + 1", "43").enter("{ a: [1] }", "{ a: [ 1 ] }");
    repl.enter("missing", "Uncaught ReferenceError: missing is not defined").enter("_error.name", "'ReferenceError'");
    repl.press(".exit\r").expect_clean_exit();
}

#[test]
fn edits_the_line() {
    Session::without_history().enter(&format!("13{LEFT}2"), "123").enter("wrong\x15'right'", "'right'");
}

#[test]
fn asks_for_more_until_the_input_is_complete() {
    let mut repl = Session::without_history();
    repl.press("function twice(n) {\r").expect("| ").enter("return 2 * n }", "undefined");
    repl.press("twice(\r").expect("| ").enter("4)", "8");
    repl.press("[1,\r").expect("| ").press(CTRL_C).expect("> ").enter("5", "5");
}

#[test]
fn completes_variables_and_properties() {
    let mut repl = Session::without_history();
    repl.enter("const basket = { apples: 3 }", "undefined");
    repl.press("bask\t").expect("basket").press(".app\t").expect(".apples").enter("", "3");
}

#[test]
fn awaits_at_the_top_level() {
    let mut repl = Session::without_history();
    repl.enter("const { n } = await new Promise((resolve) => setTimeout(resolve, 1, { n: 9 }))", "undefined");
    repl.enter("await (n + 1)", "10");
    repl.press("await new Promise(() => setImmediate(console.log, 6 * 6))\r")
        .expect("36")
        .press(CTRL_C)
        .expect("interrupted");
    repl.enter("n", "9");
}

#[test]
fn interrupts_an_endless_loop() {
    let mut repl = Session::without_history();
    repl.press("console.log(7 * 7); for (;;);\r").expect("49").press(CTRL_C).expect("interrupted").expect("> ");
    repl.enter("'alive'", "'alive'");
}

#[test]
fn prints_again_after_an_interrupt_inside_a_write() {
    let mut repl = Session::without_history();
    repl.enter("const { stdout } = process, { _write } = stdout", "undefined");
    repl.press(
        "stdout._write = () => { stdout._write = _write; fs.writeSync(1, `${7 * 7}!`); for (;;); }; console.log()\r",
    );
    repl.expect("49!").press(CTRL_C).expect("interrupted").expect("> ").enter("'alive'", "'alive'");
}

#[test]
fn runs_the_loop_while_it_waits() {
    let mut repl = Session::without_history();
    repl.press("void setTimeout(() => { throw new Error('late' + 1) }, 1)\r").expect("Uncaught Error: late1");
    repl.enter("'alive'", "'alive'");
}

#[test]
fn exits_on_a_second_interrupt() {
    Session::without_history().press(CTRL_C).expect("To exit").press(CTRL_C).expect_clean_exit();
}

#[test]
fn keeps_its_history_between_sessions() {
    let folder = tempfile::tempdir().unwrap();
    let history = folder.path().join("history");
    Session::start(&history).enter("1 + 1", "2").enter("2 + 3", "5").press(CTRL_D).expect_clean_exit();
    assert_eq!(fs::read_to_string(&history).unwrap(), "2 + 3\n1 + 1");
    Session::start(&history).enter(&format!("{UP}{UP}"), "2");
}
