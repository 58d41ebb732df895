//! The packaged V8 lives in Node's shared library. The binary must take V8 from it and nothing else.

use std::process::Command;

#[test]
fn the_binary_imports_nothing_of_node_or_libuv() {
    let arguments = ["--dynamic", "--undefined-only", "--demangle", env!("CARGO_BIN_EXE_tinynode")];
    let listing = Command::new("nm").args(arguments).output().expect("nm, from binutils, is needed");
    let listing = String::from_utf8(listing.stdout).unwrap();
    let imports: Vec<_> = listing.lines().filter_map(|line| Some(line.trim().split_once(' ')?.1)).collect();
    assert!(imports.iter().any(|name| name.starts_with("epoll_")), "nm listed no imports that we know:\n{listing}");

    let is_foreign = |name: &str| {
        name.split([' ', '(', '<']).any(|word| ["node::", "node_", "napi_", "uv_"].iter().any(|p| word.starts_with(p)))
    };
    assert_eq!(imports.into_iter().filter(|name| is_foreign(name)).collect::<Vec<_>>(), [""; 0]);
}
