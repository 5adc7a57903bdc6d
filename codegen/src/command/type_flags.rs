//! The flags of `crdc generate` that choose the kinds and shape their types. Each is a method of `Config`.

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::Config;

struct Flag {
    name: &'static str,
    help: &'static str,
    method: Method,
}

enum Method {
    Switch(fn(Config) -> Config),
    /// With the name of its value.
    Value(&'static str, fn(Config, String) -> Config),
    /// Its value is a place and Rust source, joined by `=`.
    AtPlace(&'static str, fn(Config, String, String) -> Config),
}

const FLAGS: [Flag; 9] = [
    Flag {
        name: "kind",
        help: "Keep only the kinds so named, each as Kind or Kind.group",
        method: Method::Value("KIND", Config::kind),
    },
    Flag {
        name: "api-version",
        help: "Keep only the versions so named, each as v1 or group/v1",
        method: Method::Value("VERSION", Config::api_version),
    },
    Flag {
        name: "checked",
        help: "Give a kind, or * for all, a checked view with defaults and narrow types",
        method: Method::Value("KIND", Config::checked),
    },
    Flag {
        name: "no-k8s-type",
        help: "Keep a generated type at a place, or * for all, in place of k8s-openapi's",
        method: Method::Value("PLACE", Config::no_k8s_type),
    },
    Flag {
        name: "flat-options",
        help: "Make an optional, nullable field an Option<T>, not an Option<Option<T>>",
        method: Method::Switch(Config::flat_options),
    },
    Flag {
        name: "derive",
        help: "Derive a trait at and below a place, such as Topic.spec or *",
        method: Method::AtPlace("PLACE=TRAIT", Config::derive),
    },
    Flag {
        name: "substitute",
        help: "Use your own type at a place, such as *.labelSelector",
        method: Method::AtPlace("PLACE=TYPE", Config::substitute),
    },
    Flag {
        name: "type-attribute",
        help: "Put an attribute on the struct or enum at a place",
        method: Method::AtPlace("PLACE=ATTRIBUTE", Config::type_attribute),
    },
    Flag {
        name: "field-attribute",
        help: "Put an attribute on the field at a place",
        method: Method::AtPlace("PLACE=ATTRIBUTE", Config::field_attribute),
    },
];

pub(super) fn add_to(command: Command) -> Command {
    command.args(FLAGS.iter().map(argument))
}

fn argument(flag: &Flag) -> Arg {
    let argument = Arg::new(flag.name).long(flag.name).help(flag.help).help_heading("Types");
    match flag.method {
        Method::Switch(_) => argument.action(ArgAction::SetTrue),
        Method::Value(value, _) => argument.action(ArgAction::Append).value_name(value),
        Method::AtPlace(value, _) => argument.action(ArgAction::Append).value_name(value).value_parser(parse_pair),
    }
}

fn parse_pair(text: &str) -> Result<(String, String), &'static str> {
    let (place, source) = text.split_once('=').ok_or("write a place, `=`, and Rust source")?;
    Ok((place.to_owned(), source.to_owned()))
}

pub(super) fn apply(matches: &ArgMatches, mut config: Config) -> Config {
    for flag in &FLAGS {
        match flag.method {
            Method::Switch(method) if matches.get_flag(flag.name) => config = method(config),
            Method::Switch(_) => {}
            Method::Value(_, method) => {
                for value in matches.get_many::<String>(flag.name).into_iter().flatten() {
                    config = method(config, value.clone());
                }
            }
            Method::AtPlace(_, method) => {
                for (place, source) in matches.get_many::<(String, String)>(flag.name).into_iter().flatten() {
                    config = method(config, place.clone(), source.clone());
                }
            }
        }
    }
    config
}
