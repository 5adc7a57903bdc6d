//! `crdc docs`.

use std::fs;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::repository::checkout::Repository;

const KILN: &str = include_str!("../samples/kiln.yaml");
const DOOR: &str = "              door:\n";

fn with_field(field: &str) -> Repository {
    Repository::new(&[("kiln.yaml", &KILN.replace(DOOR, &format!("              {field}\n{DOOR}")))])
}

#[test]
fn each_field_has_its_type_bounds_and_rules() {
    let said = [
        "- **`serial`**: string, required. At most 9 characters. Matches `^[A-Z]{2}-[0-9]+$`. Immutable.",
        "- **`fuel`**: string, required. One of `gas`, `wood` or `coal`.",
        "- **`pressure`**: number. Above 0 and at most 2.5.",
        "list of [object](#kiln-v1-specshelves). At most 6 items. No two items have the same `level`.",
        "- In an update: \"firings only grow\".",
        "- \"only gas has a pressure\".",
        "- `self.all(key, key.startsWith('kiln/'))` must hold.",
        "- It has exactly one of `hinge` and `rail`.",
        "- Exactly one of `glaze`, `stain`, `slip` must be set.",
        "- **`probe`**: Kubernetes object.",
        "```yaml\napiVersion: example.com/v1\nkind: Kiln\n",
    ];
    with_field("").crdc("docs kiln.yaml").expect(0, &said);
}

#[test]
fn a_shared_shape_is_described_once_unless_it_reads_differently() {
    let object = |description| {
        format!("{{type: object, properties: {{celsius: {{type: integer, description: {description}}}}}}}")
    };
    let inner = format!("{{type: object, properties: {{deep: {}}}}}", object("Hot"));
    let fields =
        format!("outer: {{type: object, properties: {{a: {inner}, b: {}, c: {}}}}}", object("Hot"), object("Cold"));
    let page = with_field(&fields).crdc("docs kiln.yaml");
    page.expect(0, &["- **`deep`**: [object](#kiln-v1-specouterb).", "2 fields have this shape", "`spec.outer.c`"]);
    assert_eq!(page.stdout.matches("**`celsius`**").count(), 2);
}

#[test]
fn users_text_stays_text() {
    let text =
        r#""<script>a</script> ![b](c) [d](javascript:e) *f* &lt;\n# g\n---\n> # h\n<!--\n\n[i]: j\n```\n``` `""#;
    let rule = format!("x-kubernetes-validations: [{{rule: 'true', message: {}}}]", text.replace("\\n", " "));
    let field = format!("{text}: {{type: string, description: {text}, enum: [{text}], format: {text}}}");
    let outer = format!("odd: {{type: object, {rule}, properties: {{{field}}}}}");
    let markup = |page: &str| {
        let mut markup = Vec::new();
        for event in Parser::new_ext(page, Options::all()) {
            match event {
                Event::Html(_) | Event::InlineHtml(_) | Event::Rule => markup.push("html"),
                Event::Start(Tag::Image { .. } | Tag::Emphasis) => markup.push("other"),
                Event::Start(Tag::Link { .. }) => markup.push("link"),
                Event::Start(Tag::Heading { .. }) => markup.push("heading"),
                _ => {}
            }
        }
        markup
    };
    let plain = with_field("odd: {type: object, properties: {a: {type: string}}}").crdc("docs kiln.yaml").stdout;
    let page = with_field(&outer).crdc("docs kiln.yaml");
    page.expect(0, &["script"]);
    assert_eq!(markup(&page.stdout), markup(&plain), "{}", page.stdout);
}

#[test]
fn a_stale_page_fails_the_check_and_a_written_one_is_left_alone() {
    let repository = Repository::new(&[("kiln.yaml", KILN), ("README.md", "# Mine\n")]);
    repository.crdc("docs kiln.yaml --out api/kiln.md --check").expect(1, &["api/kiln.md is stale"]);
    repository.crdc("docs kiln.yaml --out api/kiln.md").expect(0, &[]);
    let page = fs::read_to_string(repository.path().join("api/kiln.md")).unwrap();
    repository.write("api/kiln.md", &format!("\u{feff}{}", page.replace('\n', "\r\n")));
    repository.crdc("docs kiln.yaml --out api/kiln.md --check").expect(0, &[]);
    repository.write("kiln.yaml", &KILN.replace("maxItems: 6", "maxItems: 7"));
    repository.crdc("docs kiln.yaml --out api/kiln.md --check").expect(1, &["is stale"]);
    repository.crdc("docs kiln.yaml --out README.md").expect(2, &["crdc did not write README.md"]);
    repository.crdc("docs kiln.yaml --kind Kilm").expect(2, &["did you mean `Kiln`"]);
}
