//! Facts about this process.

use crate::engine::{Native, Result, Runtime, Scope, SystemContext, natives};
use crate::event_loop::{Id, Kind};

pub const NATIVES: &[Native] = natives! {
    "environment" => environment,
    "execPath" => exec_path,
    "cwd" => cwd,
    "pid" => pid,
    "referencedResources" => referenced_resources,
    "readText" => read_text,
};

fn environment(_: &mut Scope) -> Result<Vec<(String, String)>> {
    Ok(std::env::vars_os()
        .map(|(name, value)| (name.to_string_lossy().into(), value.to_string_lossy().into()))
        .collect())
}

fn exec_path(_: &mut Scope) -> Result<String> {
    Ok(std::env::current_exe().syscall("uv_exepath")?.to_string_lossy().into())
}

fn cwd(_: &mut Scope) -> Result<String> {
    Ok(std::env::current_dir().syscall("uv_cwd")?.to_string_lossy().into())
}

fn pid(_: &mut Scope) -> Result<u32> {
    Ok(std::process::id())
}

fn referenced_resources(scope: &mut Scope) -> Result<Vec<(Id, Kind, bool)>> {
    Ok(Runtime::of(scope).event_loop.referenced())
}

fn read_text(_: &mut Scope, path: String) -> Result<String> {
    std::fs::read_to_string(&path).syscall("open").map_err(|failure| failure.with_path(path.as_bytes()))
}
