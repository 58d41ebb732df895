//! Node's command line. Everything after the script's name belongs to the script.

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, Command};

use crate::engine::Launch;

fn command() -> Command {
    Command::new("tinynode")
        .arg(Arg::new("eval").short('e').long("eval").value_name("CODE").allow_hyphen_values(true).help("Run CODE"))
        .arg(Arg::new("script").action(ArgAction::Append).trailing_var_arg(true))
}

pub fn parse() -> Launch {
    let args: Vec<String> = std::env::args_os().map(|arg| arg.to_string_lossy().into()).collect();
    let matches = command().get_matches_from(&args);
    let values = |id: &str| matches.get_many::<String>(id).into_iter().flatten().cloned().collect::<Vec<_>>();
    let script_args = values("script");
    let given = matches.ids().filter(|id| matches.value_source(id.as_str()) == Some(ValueSource::CommandLine));
    Launch {
        argv0: args[0].clone(),
        exec_args: args[1..args.len() - script_args.len()].to_vec(),
        options: given.map(|id| (id.to_string(), values(id.as_str()))).collect(),
        script_args,
    }
}
