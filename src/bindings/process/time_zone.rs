//! `process.env.TZ`. ICU learns the zone only from the C library's environment, which a pool thread
//! may be reading, so the list of variables is never moved, shifted or freed.

use std::ffi::{CString, c_char};
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::SeqCst;

use crate::engine::Scope;
use crate::sys::pointers;

unsafe extern "C" {
    static environ: AtomicPtr<*const c_char>;
    fn tzset();
}

thread_local! {
    /// A lasting copy of the list with `TZ` first. Without its first entry, it is the list without `TZ`.
    static LIST: *mut *const c_char = {
        let others = std::env::vars_os().filter(|(name, _)| name != "TZ");
        let entries = others.filter_map(|(name, value)| CString::new([name.as_bytes(), b"=", value.as_bytes()].concat()).ok());
        let entries: Vec<_> = [c"TZ=".to_owned()].into_iter().chain(entries).collect();
        pointers(entries.leak()).leak().as_mut_ptr()
    };
}

/// Only for the main thread.
pub fn change(scope: &mut Scope, zone: Option<&str>) {
    let list = LIST.with(|list| *list);
    // SAFETY: the list has its first entry and a final null, and lives for ever. No other thread
    // writes. For a name that is present, `setenv` swaps one pointer and keeps the old value.
    unsafe {
        environ.store(list.add(usize::from(zone.is_none())), SeqCst);
        if let Some(zone) = zone {
            std::env::set_var("TZ", zone);
        }
        tzset();
    }
    scope.date_time_configuration_change_notification(v8::TimeZoneDetection::Redetect);
}
