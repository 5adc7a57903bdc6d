//! Go's spelling of flags, which kubeconform's users have in their scripts.

use std::ffi::OsString;

use clap::{Arg, Command};

/// A program's arguments with `-strict` and `-strict=true` as `--strict`, if they call `validate`.
pub fn with_two_dashes(program: &Command, arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments = arguments.peekable();
    let mut spelled: Vec<_> = arguments.by_ref().take(2).collect();
    if let Some(validate) = program.find_subcommand("validate")
        && spelled.get(1).is_some_and(|name| name == validate.get_name())
    {
        let flags: Vec<_> = validate.get_arguments().chain(program.get_arguments()).collect();
        while let Some(argument) = arguments.next_if(|argument| argument != "--") {
            spelled.extend(respell(&flags, argument));
        }
    }
    spelled.extend(arguments);
    spelled
}

/// `None` for a switch that is set to false.
fn respell(flags: &[&Arg], argument: OsString) -> Option<OsString> {
    let Some(text) = argument.to_str().filter(|text| text.starts_with('-')) else { return Some(argument) };
    let text = text.strip_prefix("--").unwrap_or(&text[1..]);
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let is_named = |flag: &&Arg| {
        flag.get_long().into_iter().chain(flag.get_all_aliases().into_iter().flatten()).any(|known| known == name)
    };
    let flag = flags.iter().copied().find(is_named);
    match (flag.map(|flag| flag.get_action().takes_values()), value) {
        (Some(false), "0" | "f" | "F" | "false" | "False" | "FALSE") => None,
        (Some(false), "1" | "t" | "T" | "true" | "True" | "TRUE") => Some(format!("--{name}").into()),
        (None, _) if name != "help" => Some(argument),
        _ => Some(format!("--{text}").into()),
    }
}
