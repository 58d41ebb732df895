//! Users and groups. Changes go through libc, which applies them to every thread.

use std::ffi::{CStr, CString, c_char, c_int};
use std::{mem, ptr};

use rustix::process::{getegid, geteuid, getgid, getgroups, getuid};

use crate::engine::{Bytes, Result, Scope, Status, SystemContext};
use crate::sys::check;

/// Room for the strings of one entry. A group lists all of its members.
const ENTRY_SIZE: usize = 1 << 20;

fn status(code: c_int) -> Result<Status<()>> {
    Ok(Status(check(code).map(drop)))
}

pub fn ids(_: &mut Scope) -> Result<(u32, u32, u32, u32)> {
    Ok((getuid().as_raw(), geteuid().as_raw(), getgid().as_raw(), getegid().as_raw()))
}

pub fn set_id(_: &mut Scope, call: String, id: u32) -> Result<Status<()>> {
    let set = match call.as_str() {
        "setuid" => libc::setuid,
        "seteuid" => libc::seteuid,
        "setgid" => libc::setgid,
        _ => libc::setegid,
    };
    // SAFETY: each of these takes any number.
    status(unsafe { set(id) })
}

pub fn groups(_: &mut Scope) -> Result<Vec<u32>> {
    Ok(getgroups().syscall("getgroups")?.into_iter().map(|group| group.as_raw()).collect())
}

pub fn set_groups(_: &mut Scope, groups: Vec<u32>) -> Result<Status<()>> {
    // SAFETY: the length is that of the list.
    status(unsafe { libc::setgroups(groups.len(), groups.as_ptr()) })
}

pub fn init_groups(_: &mut Scope, user: CString, extra_group: u32) -> Result<Status<()>> {
    // SAFETY: `user` is a C string.
    status(unsafe { libc::initgroups(user.as_ptr(), extra_group) })
}

pub fn group_id(_: &mut Scope, name: CString) -> Result<Option<u32>> {
    let (mut strings, mut found) = (vec![0; ENTRY_SIZE], ptr::null_mut());
    // SAFETY: all zeroes are a valid `group`, and `strings` is as long as stated.
    unsafe {
        let mut entry: libc::group = mem::zeroed();
        libc::getgrnam_r(name.as_ptr(), &raw mut entry, strings.as_mut_ptr(), ENTRY_SIZE, &raw mut found);
        Ok((!found.is_null()).then_some(entry.gr_gid))
    }
}

/// The user id, group id, name, home and shell.
type User = (u32, u32, Bytes, Bytes, Bytes);

/// Looks a user up by name, or else by id.
pub fn user(_: &mut Scope, name: Option<CString>, id: Option<u32>) -> Result<Option<User>> {
    let (mut strings, mut found) = (vec![0; ENTRY_SIZE], ptr::null_mut());
    // SAFETY: all zeroes are a valid `passwd`, and `strings` is as long as stated. The fields of an
    // entry that was found are null, or C strings inside `strings`.
    unsafe {
        let mut entry: libc::passwd = mem::zeroed();
        match name {
            Some(name) => {
                libc::getpwnam_r(name.as_ptr(), &raw mut entry, strings.as_mut_ptr(), ENTRY_SIZE, &raw mut found)
            }
            None => libc::getpwuid_r(id.unwrap_or(0), &raw mut entry, strings.as_mut_ptr(), ENTRY_SIZE, &raw mut found),
        };
        let bytes =
            |text: *mut c_char| Bytes(if text.is_null() { Vec::new() } else { CStr::from_ptr(text).to_bytes().into() });
        Ok((!found.is_null())
            .then(|| (entry.pw_uid, entry.pw_gid, bytes(entry.pw_name), bytes(entry.pw_dir), bytes(entry.pw_shell))))
    }
}
