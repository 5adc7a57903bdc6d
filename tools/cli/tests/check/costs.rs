//! What is said about a rule that costs too much.

use crate::check::{check, crd, messages};

fn names(list_bound: &str, item_bound: &str) -> String {
    let rule = "x-kubernetes-validations: [{rule: \"self.all(name, name.contains('--'))\"}]";
    crd(&format!("{{type: array, {list_bound} items: {{{item_bound} type: string}}, {rule}}}"))
}

/// The number that follows `keyword` in a message.
fn offered(message: &str, keyword: &str) -> u64 {
    let (_, rest) = message.split_once(&format!("`{keyword}: ")).expect(message);
    rest.split('`').next().unwrap().parse().unwrap()
}

fn installs(text: &str) -> bool {
    check(text, "")["status"] == "statusValid"
}

#[test]
fn the_bound_that_is_offered_is_the_largest_that_fits() {
    let entry = check(&names("", ""), "");
    let message = messages(&entry, "validationErrors")[0];
    assert!(message.contains("`spec[*]` has no `maxLength`, `spec` has no `maxItems`"), "{message}");
    assert_eq!(entry["validationErrors"][0]["line"], 15);

    let items = offered(message, "maxItems");
    assert!(installs(&names(&format!("maxItems: {items},"), "")));
    assert!(!installs(&names(&format!("maxItems: {},", items + 1), "")));
    let length = offered(message, "maxLength");
    assert!(installs(&names("", &format!("maxLength: {length},"))));
    assert!(!installs(&names("", &format!("maxLength: {},", length + 1))));
}

#[test]
fn a_bound_that_is_too_generous_is_blamed_when_none_is_missing() {
    let entry = check(&names("maxItems: 5000,", "maxLength: 9000,"), "");
    let items = offered(messages(&entry, "validationErrors")[0], "maxItems");
    assert!(installs(&names(&format!("maxItems: {items},"), "maxLength: 9000,")));
    assert!(!installs(&names(&format!("maxItems: {},", items + 1), "maxLength: 9000,")));
}

#[test]
fn a_size_that_the_server_cannot_know_is_named_as_the_cause() {
    let spec =
        "{type: integer, x-kubernetes-validations: [{rule: self > 0, messageExpression: \"'got ' + string(self)\"}]}";
    let entry = check(&crd(spec), "");
    let message = messages(&entry, "validationErrors")[0];
    assert!(message.contains("is unbounded") && message.contains("no bound would help"), "{message}");
}

#[test]
fn rules_that_fit_alone_can_pass_the_schemas_limit_together() {
    let schema = |count| {
        let rules = vec!["{rule: self.contains('ab')}"; count].join(", ");
        crd(&format!("{{type: array, maxItems: 30, items: {{type: string, x-kubernetes-validations: [{rules}]}}}}"))
    };
    assert!(installs(&schema(10)));
    let entry = check(&schema(11), "");
    let message = messages(&entry, "validationErrors")[0];
    assert!(message.contains("in all, and the limit is 100,000,000") && message.contains("`maxLength: "), "{message}");
}

#[test]
fn the_report_gives_each_rules_share() {
    let text = names("maxItems: 1000,", "maxLength: 240,");
    assert!(messages(&check(&text, ""), "notes").is_empty());
    assert_eq!(
        messages(&check(&text, "--costs"), "notes"),
        [
            "the rules of v1 cost 100,002 in all: 0.10% of the schema's limit",
            "the estimated cost of `self.all(name, name.contains('--'))` is 100,002: 1.00% of its limit, 0.10% of the schema's",
        ]
    );
}
