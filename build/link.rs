//! How the binary is linked, for a quick start and a small file.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;

/// The binary aborts on a panic and V8 never throws, so nothing reads these 5 MB.
const WITHOUT_UNWIND_TABLES: &str =
    "SECTIONS { /DISCARD/ : { *(.eh_frame) *(.gcc_except_table*) } } INSERT AFTER .text;";

/// `hash_seed_at` is the seed's position in the snapshot, if it could be found.
pub fn configure(out: &Path, hash_seed_at: Option<usize>) -> Result<()> {
    // A V8 in a shared library has its own C++ library, and its own reasons to start slowly.
    let has_shared_v8 = env::var("CARGO_ENCODED_RUSTFLAGS").is_ok_and(|flags| flags.contains("libnode"));
    if has_shared_v8 || env::var("PROFILE")? != "release" {
        return Ok(());
    }
    // At a fixed address, V8's 78,000 pointers need no relocation at each start. The heap, the
    // stack, shared libraries and generated code still get random addresses.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // Each shared library is found, mapped and bound at every start. Dependencies ask for these
    // by name, so a linker script under that name leads the linker to the archive instead.
    println!("cargo::rustc-link-arg-bins=-L{}", out.display());
    // V8's own C++ library has the standard exception classes too. Either copy will do: a throw aborts.
    println!("cargo::rustc-link-arg-bins=-Wl,--allow-multiple-definition");
    for (shared, archive) in [("libstdc++.so", "libstdc++.a"), ("libgcc_s.so", "libgcc_eh.a")] {
        let path = Command::new("cc").arg(format!("-print-file-name={archive}")).output()?.stdout;
        if path.starts_with(b"/") {
            fs::write(out.join(shared), format!("INPUT(-l:{archive} -l:libgcc.a)"))?;
        }
    }
    // Side by side, the functions that every start runs take a fraction of the page faults. The
    // option is lld's, which Rust uses on this target.
    if env::var("TARGET")? == "x86_64-unknown-linux-gnu" {
        let order = fs::canonicalize("build/startup-symbols.txt")?;
        println!("cargo::rustc-link-arg-bins=-Wl,--no-warn-symbol-ordering,--symbol-ordering-file={}", order.display());
    }
    // See `src/engine/hash_seed.rs`.
    if let Some(position) = hash_seed_at {
        fs::write(out.join("hash_seed_at.rs"), position.to_string())?;
        println!("cargo::rustc-cfg=own_hash_seed");
        println!("cargo::rustc-link-arg-bins=-Wl,--wrap=_ZN2v88internal4Heap18InitializeHashSeedEv");
    }
    let script = out.join("link.ld");
    fs::write(&script, WITHOUT_UNWIND_TABLES)?;
    println!("cargo::rustc-link-arg-bins=-Wl,--no-eh-frame-hdr,-T,{}", script.display());
    println!("cargo::rustc-cfg=without_unwind_tables");
    Ok(())
}
