//! The format library: `format.dns1123Label().validate(name)`.

use crdc_document::character_count;

use super::functions;
use crate::cel::Val::{self, String as Text};
use crate::cel::{NamedFormat, tenth};
use crate::go::formats::Format;
use crate::go::names::{self, mask_trailing_dash};
use crate::go::url;
use crate::wording::label_problems;

pub static NAMED_FORMATS: [NamedFormat; 13] = [
    NamedFormat { name: "dns1123Label", problems: names::dns1123_label, cost: 8 },
    NamedFormat { name: "dns1123Subdomain", problems: names::dns1123_subdomain, cost: 15 },
    NamedFormat { name: "dns1035Label", problems: names::dns1035_label, cost: 8 },
    NamedFormat { name: "qualifiedName", problems: names::qualified_name, cost: 15 },
    NamedFormat {
        name: "dns1123LabelPrefix",
        problems: |text| names::dns1123_label(&mask_trailing_dash(text)),
        cost: 8,
    },
    NamedFormat {
        name: "dns1123SubdomainPrefix",
        problems: |text| names::dns1123_subdomain(&mask_trailing_dash(text)),
        cost: 15,
    },
    NamedFormat {
        name: "dns1035LabelPrefix",
        problems: |text| names::dns1035_label(&mask_trailing_dash(text)),
        cost: 8,
    },
    NamedFormat { name: "labelValue", problems: names::label_value, cost: 10 },
    NamedFormat { name: "uri", problems: |text| url::check_request_uri(text).err().into_iter().collect(), cost: 276 },
    NamedFormat {
        name: "uuid",
        problems: |text| unless(Format::Uuid, text, "does not match the UUID format"),
        cost: 17,
    },
    NamedFormat { name: "byte", problems: |text| unless(Format::Byte, text, "invalid base64"), cost: 21 },
    NamedFormat { name: "date", problems: |text| unless(Format::Date, text, "invalid date"), cost: 17 },
    NamedFormat { name: "datetime", problems: |text| unless(Format::DateTime, text, "invalid datetime"), cost: 17 },
];

fn unless(format: Format, text: &str, problem: &str) -> Vec<String> {
    if format.accepts(text) { Vec::new() } else { vec![problem.to_owned()] }
}

functions! {
    named_format as "format.named"(cx) {
        [Text(name)] => cx.optional(NAMED_FORMATS.iter().find(|format| format.name == name).map(Val::Format)),
    }
    validate as "validate"(cx) {
        [Val::Format(format), Text(text)] => {
            cx.spend(tenth(character_count(text) + 1) * format.cost)?;
            let mut problems = (format.problems)(text);
            if matches!(format.name, "qualifiedName" | "labelValue") {
                problems = label_problems(problems, cx.release);
            }
            if problems.is_empty() { cx.optional(None) } else { cx.optional(Some(cx.strings(problems)?)) }
        },
    }
}
