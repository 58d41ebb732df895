//! Child processes.

use std::process::{Command, Stdio};

use rustix::process::{Pid, PidfdFlags, WaitId, WaitIdOptions, pidfd_open, waitid};
use tinynode::event_loop::StreamKind;

use crate::harness::{Rig, Seen, events};

#[test]
fn a_child_is_reaped_after_the_output_that_it_left() {
    let rig = Rig::new();
    let mut child = Command::new("sh").args(["-c", "printf bye; exit 3"]).stdout(Stdio::piped()).spawn().unwrap();
    let pid = Pid::from_child(&child);
    let process = rig.event_loop.open_child(pidfd_open(pid, PidfdFlags::empty()).unwrap()).unwrap();
    waitid(WaitId::Pid(pid), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT).unwrap();
    let output = rig.adopt(StreamKind::Pipe, child.stdout.take().unwrap());
    rig.read(output);

    let steps = rig.run_with(|step| rig.event_loop.set_referenced(step.id, false));
    assert_eq!(events(&steps), [(output, Seen::Data(b"bye".to_vec())), (process, Seen::Exited(Some(3)))]);
    assert_eq!(child.wait().unwrap_err().raw_os_error(), Some(libc::ECHILD));
}
