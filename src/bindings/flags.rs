//! The command-line parser, for the flags of a worker.

use crate::cli::parse_worker_options;
use crate::engine::{Failure, Native, Result, Scope, natives};

pub const NATIVES: &[Native] = natives! { "parse" => parse };

fn parse(_: &mut Scope, exec_args: Vec<String>, node_options: String) -> Result<Vec<(String, Vec<String>)>> {
    parse_worker_options(&exec_args, &node_options).map_err(|problem| {
        Failure::error(
            "ERR_WORKER_INVALID_EXEC_ARGV",
            format!("Initiated Worker with invalid execArgv flags: {problem}"),
        )
    })
}
