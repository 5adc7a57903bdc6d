//! The flags of `crdc generate` that choose the kinds and shape their types. Each is a method of `Config`.

use clap::Args;
use crdc::Config;

/// A place, and Rust source.
type AtPlace = (String, String);

#[derive(Args)]
#[command(next_help_heading = "Types")]
pub(super) struct TypeFlags {
    /// Keep only the kinds so named, each as Kind or Kind.group
    #[arg(long)]
    kind: Vec<String>,
    /// Keep only the versions so named, each as v1 or group/v1
    #[arg(long, value_name = "VERSION")]
    api_version: Vec<String>,
    /// Give a kind, or * for all, a checked view with defaults and narrow types
    #[arg(long, value_name = "KIND")]
    checked: Vec<String>,
    /// Keep a generated type at a place, or * for all, in place of k8s-openapi's
    #[arg(long, value_name = "PLACE")]
    no_k8s_type: Vec<String>,
    /// Make an optional, nullable field an `Option<T>`, not an `Option<Option<T>>`
    #[arg(long)]
    flat_options: bool,
    /// Derive a trait at and below a place, such as Topic.spec or *
    #[arg(long, value_name = "PLACE=TRAIT", value_parser = at_place)]
    derive: Vec<AtPlace>,
    /// Use your own type at a place, such as *.labelSelector
    #[arg(long, value_name = "PLACE=TYPE", value_parser = at_place)]
    substitute: Vec<AtPlace>,
    /// Put an attribute on the struct or enum at a place
    #[arg(long, value_name = "PLACE=ATTRIBUTE", value_parser = at_place)]
    type_attribute: Vec<AtPlace>,
    /// Put an attribute on the field at a place
    #[arg(long, value_name = "PLACE=ATTRIBUTE", value_parser = at_place)]
    field_attribute: Vec<AtPlace>,
}

fn at_place(text: &str) -> Result<AtPlace, &'static str> {
    let (place, source) = text.split_once('=').ok_or("write a place, `=`, and Rust source")?;
    Ok((place.to_owned(), source.to_owned()))
}

impl TypeFlags {
    pub fn apply(self, mut config: Config) -> Config {
        config = self.kind.into_iter().fold(config, Config::kind);
        config = self.api_version.into_iter().fold(config, Config::api_version);
        config = self.checked.into_iter().fold(config, Config::checked);
        config = self.no_k8s_type.into_iter().fold(config, Config::no_k8s_type);
        for (place, name) in self.derive {
            config = config.derive(place, name);
        }
        for (place, ty) in self.substitute {
            config = config.substitute(place, ty);
        }
        for (place, attribute) in self.type_attribute {
            config = config.type_attribute(place, attribute);
        }
        for (place, attribute) in self.field_attribute {
            config = config.field_attribute(place, attribute);
        }
        if self.flat_options { config.flat_options() } else { config }
    }
}
