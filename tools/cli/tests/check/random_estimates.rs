//! Random rules get the server's own estimate, on whichever release `KUBEBUILDER_ASSETS` has. `CRDC_SEED` picks others.
//!
//! A server tells its estimate only for a rule that is over the limit, as a factor with six decimals. So each rule is
//! put in a list just long enough to take it over, which multiplies a difference of one unit until it shows.

use crdc_testkit::{Cluster, Random};
use serde_json::{Value, json};

use crate::check::{check, crd};

const RULES: usize = 400;
const DEPTH: usize = 3;
const LIMIT: u64 = 10_000_000;

/// For each type, by its letter, its leaves and its other forms, with ` ; ` between them. `$x` is an operand of type x.
/// Inside `#x` the string `v` is bound, and inside `%x` the object `o`.
const GRAMMAR: [(char, &str, &str); 5] = [
    (
        'b',
        "self.flag ; has(self.text) ; true ; type(self.either) == int ; self.either == self.either ; self.when < self.when",
        "!$b ; $b || $b ; $b && $b ; $b ? $b : $b ; $i < $i ; $i == $i ; $s == $s ; $s != $s ; $s < $s ; $l == $l ; \
         $s in $l ; $s in $m ; $s.startsWith($s) ; $s.endsWith($s) ; $s.contains($s) ; $s.matches('^[a-z]+$') ; \
         matches($s, 'a') ; $s.matches($s) ; $l.all(v, #b) ; $l.exists(v, #b) ; $l.exists_one(v, #b) ; $m.all(v, #b) ; \
         $m.all(k, v, #b) ; $l.exists(i, v, #b) ; self.items.all(o, %b) ; self.items.exists(o, o.tags.all(v, v == o.long)) ; \
         $l.isSorted() ; sets.contains($l, $l) ; sets.equivalent($l, $l) ; isURL($s) ; url($s) == url($s) ; isIP($s) ; \
         ip($s) == ip($s) ; ip($s) != ip($s) ; ip.isCanonical($s) ; cidr($s).containsIP($s) ; cidr($s).containsCIDR(cidr($s)) ; \
         quantity($s) == quantity($s) ; isSemver($s) ; format.dns1123Label().validate($s).hasValue() ; \
         format.named($s).value() == format.uri() ; self.either > $i ; self.either < $s ; bytes($s) == self.data ; dyn($s) == $s ; \
         self.?small == self.?small ; self.?text.optMap(v, #b).orValue(false) ; self.?text.optFlatMap(v, optional.of(#i)).hasValue()",
    ),
    (
        'i',
        "self.small ; 1 ; -7 ; self.items[0].count",
        "$i + $i ; -$i ; size($s) ; $l.size() ; $s.indexOf($s) ; $l.indexOf($s) ; int($s) ; [$i, $i].sum() ; $b ? $i : $i",
    ),
    (
        's',
        "self.text ; self.word ; self.choice ; 'abc' ; '' ; self.list[0] ; self.map['a'] ; self.items[0].long ; self.__in__",
        "$s + $s ; $s.lowerAscii() ; $s.trim() ; $s.substring($i) ; $s.replace($s, $s) ; $s.replace('a', 'xyz') ; $l.join() ; \
         $l.join($s) ; $s.find('[0-9]+') ; $l[$i] ; $m[$s] ; $b ? $s : $s ; $l.max() ; strings.quote($s) ; string(self.data) ; \
         '%s'.format([$s]) ; $s.charAt($i) ; self.?word.orValue($s) ; $m.a ; string(self.either)",
    ),
    (
        'l',
        "self.list ; self.items[0].tags ; ['a', 'bcd']",
        "[$s, $s] ; $l + $l ; $l.map(v, #s) ; $l.filter(v, #b) ; $l.map(v, #b, #s) ; self.items.map(o, %s) ; $s.split($s) ; \
         $s.split(',', 3) ; $s.findAll('a') ; $b ? $l : $l ; $m.transformList(k, v, #s) ; $l.sort() ; $l.distinct() ; \
         $l.reverse() ; $l.slice(1, 3) ; [$l, $l].flatten() ; $l.sortBy(v, #s)",
    ),
    (
        'm',
        "self.map ; {'key': 'value'}",
        "{$s: $s} ; $m.transformMap(k, v, #s) ; $m.transformMapEntry(k, v, {#s: k}) ; $b ? $m : $m",
    ),
];

#[derive(Clone, Copy, Default)]
struct Bound {
    string: bool,
    object: bool,
}

fn expression(random: &mut Random, ty: char, depth: usize, bound: Bound) -> String {
    let (_, leaves, forms) = GRAMMAR.iter().find(|(letter, ..)| *letter == ty).unwrap();
    if depth == 0 || depth < DEPTH && random.below(3) == 0 {
        let mut leaves: Vec<_> = leaves.split(" ; ").collect();
        match ty {
            's' if bound.string => leaves.extend(["v"; 6]),
            's' if bound.object => leaves.extend(["o.short", "o.long"].repeat(4)),
            'l' if bound.object => leaves.extend(["o.tags"; 3]),
            _ => {}
        }
        return (*random.pick(&leaves)).to_owned();
    }
    let form = *random.pick(&forms.split(" ; ").collect::<Vec<_>>());
    let mut text = String::new();
    let mut characters = form.chars().peekable();
    while let Some(mark) = characters.next() {
        // `%s` in quotes is a format clause.
        let is_operand = matches!(mark, '$' | '#' | '%') && !text.ends_with('\'');
        match characters.next_if(|next| is_operand && next.is_ascii_lowercase()) {
            Some(operand) => {
                let inner = Bound { string: bound.string || mark == '#', object: bound.object || mark == '%' };
                text += &format!("({})", expression(random, operand, depth - 1, inner));
            }
            None => text.push(mark),
        }
    }
    text
}

/// A list of `count` objects, each with the rule.
fn list_with(rule: &str, count: u64) -> Value {
    let text = |length: u32| json!({"type": "string", "maxLength": length});
    let tags = json!({"type": "array", "maxItems": 3, "items": text(7)});
    let item = json!({"type": "object", "properties": {"short": text(2), "long": text(31), "tags": tags, "count": {"type": "integer"}}});
    let properties = json!({
        "flag": {"type": "boolean"}, "small": {"type": "integer"}, "text": text(23), "word": text(4), "in": text(5),
        "choice": {"type": "string", "enum": ["one", "seventy-seven"]}, "when": {"type": "string", "format": "date-time"},
        "data": {"type": "string", "format": "byte", "maxLength": 45}, "either": {"x-kubernetes-int-or-string": true, "maxLength": 9},
        "list": {"type": "array", "maxItems": 5, "items": text(11)}, "items": {"type": "array", "maxItems": 4, "items": item},
        "map": {"type": "object", "maxProperties": 6, "additionalProperties": text(13)},
    });
    let object = json!({"type": "object", "properties": properties, "x-kubernetes-validations": [{"rule": rule}]});
    json!({"type": "array", "maxItems": count, "items": object})
}

/// What crdc makes of one rule.
#[derive(Debug)]
enum Verdict {
    /// The release lacks a function, or a constant is wrong.
    DoesNotCompile,
    Costs(u64),
}

/// A CRD with a property `rN` for each list, each on a line of its own.
fn crd_with(lists: impl Iterator<Item = Value>) -> String {
    let properties: String =
        lists.enumerate().map(|(number, list)| format!("\n          r{number}: {list},")).collect();
    crd(&format!("{{type: object, properties: {{{properties}\n          }}}}"))
}

fn verdicts(rules: &[String], release: &str) -> Vec<Verdict> {
    const FIRST_LINE: u64 = 16;
    let entry =
        check(&crd_with(rules.iter().map(|rule| list_with(rule, 1))), &format!("--costs --kubernetes {release}"));
    let said = |list: &str, number: u64| {
        let problems =
            entry[list].as_array().unwrap().iter().filter(move |problem| problem["line"] == FIRST_LINE + number);
        problems.map(|problem| problem["msg"].as_str().unwrap())
    };
    let verdict = |number| {
        if said("validationErrors", number).any(|message| !message.contains("estimated cost")) {
            return Verdict::DoesNotCompile;
        }
        let (_, rest) = said("notes", number).next().unwrap().rsplit_once("` is ").unwrap();
        Verdict::Costs(rest.split(':').next().unwrap().replace(',', "").parse().unwrap_or(u64::MAX))
    };
    (0..rules.len() as u64).map(verdict).collect()
}

/// How many items take the rule a fifth past the limit.
fn count_for(verdict: &Verdict) -> u64 {
    match verdict {
        Verdict::Costs(cost) => (LIMIT * 6 / 5).div_ceil((*cost).max(1)),
        Verdict::DoesNotCompile => 1,
    }
}

/// Part of what the server must say.
fn expected(verdict: &Verdict) -> String {
    let Verdict::Costs(cost) = verdict else { return "failed".to_owned() };
    match cost.saturating_mul(count_for(verdict)) as f64 / LIMIT as f64 {
        ..1.5 => format!("factor of {:.6}x", (cost * count_for(verdict)) as f64 / LIMIT as f64),
        factor @ ..=100.0 => format!("factor of {factor:.1}x"),
        _ => "more than 100x".to_owned(),
    }
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn random_rules_get_the_servers_own_estimate() {
    let cluster = Cluster::start();
    let release = format!("1.{}", cluster.minor());
    let mut random = Random(std::env::var("CRDC_SEED").map_or(1, |seed| seed.parse().unwrap()));
    let mut rules: Vec<_> = (0..RULES).map(|_| expression(&mut random, 'b', DEPTH, Bound::default())).collect();
    // So that no rule is free, which the server would say nothing about.
    rules.iter_mut().for_each(|rule| *rule = format!("self.flag || ({rule})"));
    let verdicts = verdicts(&rules, &release);
    let exact = verdicts.iter().filter(|verdict| matches!(verdict, Verdict::Costs(..1_000_000))).count();
    assert!(exact > RULES / 3, "only {exact} rules can be compared to the unit");

    let reply = cluster
        .try_crd(&crd_with(rules.iter().zip(&verdicts).map(|(rule, verdict)| list_with(rule, count_for(verdict)))));
    let causes = reply.body["details"]["causes"].as_array().unwrap_or_else(|| panic!("{reply:?}"));
    let mut differences = String::new();
    for (number, (rule, verdict)) in rules.iter().zip(&verdicts).enumerate() {
        let own = causes.iter().filter(|cause| cause["field"].as_str().unwrap().contains(&format!("[r{number}]")));
        let said: String = own.map(|cause| cause["message"].as_str().unwrap()).collect();
        if !said.contains(&expected(verdict)) {
            differences += &format!("{rule}\n  crdc: {verdict:?}, {}\n  server: {said:.300}\n", expected(verdict));
        }
    }
    assert!(differences.is_empty(), "{differences}");
}
