//! A terminal's size and modes. The shell gets its own modes back, however the program ends.

use std::io;
use std::sync::{Mutex, Once};

use rustix::termios::{
    ControlModes, InputModes, LocalModes, OptionalActions, OutputModes, SpecialCodeIndex, Termios, isatty, tcgetattr,
    tcgetwinsize, tcsetattr,
};

use crate::bindings::signals::undo_at_the_end;
use crate::engine::{Result, Scope, Status};
use crate::sync::lock;
use crate::sys::borrow;

/// The terminals that are in a raw mode, and the modes that they had.
static ORIGINALS: Mutex<Vec<(i32, Termios)>> = Mutex::new(Vec::new());

pub fn is_terminal(_: &mut Scope, fd: i32) -> Result<bool> {
    Ok(borrow(fd).is_ok_and(isatty))
}

pub fn window_size(_: &mut Scope, fd: i32) -> Result<Status<(u16, u16)>> {
    Ok(Status(borrow(fd).and_then(|fd| Ok(tcgetwinsize(fd)?)).map(|size| (size.ws_col, size.ws_row))))
}

/// 0 is the terminal's own mode, 1 is raw input, and 2 is raw input and output.
pub fn set_mode(scope: &mut Scope, fd: i32, mode: u8) -> Result<Status<()>> {
    static ARRANGED: Once = Once::new();
    ARRANGED.call_once(|| undo_at_the_end(scope, restore_originals));
    Ok(Status(change_mode(fd, mode)))
}

fn change_mode(fd: i32, mode: u8) -> io::Result<()> {
    let terminal = borrow(fd)?;
    let mut originals = lock(&ORIGINALS);
    let mut modes = match originals.iter().position(|&(changed, _)| changed == fd) {
        Some(index) => originals.remove(index).1,
        None if mode == 0 => return Ok(()),
        None => tcgetattr(terminal)?,
    };
    if mode != 0 {
        originals.push((fd, modes.clone()));
        if mode == 1 { make_input_raw(&mut modes) } else { modes.make_raw() }
    }
    Ok(tcsetattr(terminal, OptionalActions::Drain, &modes)?)
}

/// Also runs in a signal handler, so it must not wait for the lock.
fn restore_originals() {
    let Ok(originals) = ORIGINALS.try_lock() else { return };
    for (fd, modes) in originals.iter().rev() {
        let _ = borrow(*fd).map(|terminal| tcsetattr(terminal, OptionalActions::Now, modes));
    }
}

/// Each key arrives at once and unchanged. Output is still processed, so `\n` starts a new line.
fn make_input_raw(modes: &mut Termios) {
    modes.input_modes -=
        InputModes::BRKINT | InputModes::ICRNL | InputModes::INPCK | InputModes::ISTRIP | InputModes::IXON;
    modes.output_modes |= OutputModes::ONLCR;
    modes.control_modes |= ControlModes::CS8;
    modes.local_modes -= LocalModes::ECHO | LocalModes::ICANON | LocalModes::IEXTEN | LocalModes::ISIG;
    modes.special_codes[SpecialCodeIndex::VMIN] = 1;
    modes.special_codes[SpecialCodeIndex::VTIME] = 0;
}
