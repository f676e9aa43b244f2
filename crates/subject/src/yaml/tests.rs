use std::fmt;

use super::*;

fn load(text: impl AsRef<[u8]>) -> Result<Node> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in.yaml");
    std::fs::write(&path, text).unwrap();
    read(&path)
}

#[track_caller]
fn assert_refused<T: fmt::Debug>(result: Result<T>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    for part in parts {
        assert!(message.contains(part), "no {part:?} in {message:?}");
    }
}

#[test]
fn scalars_keep_their_spelling() {
    let node = load("[3.10, 0012e4, True, 0x1F, 123456789012345678901234567890]").unwrap();
    let texts: Vec<_> = node.list().unwrap().iter().flat_map(Node::text).collect();
    let expected = [
        "3.10",
        "0012e4",
        "True",
        "0x1F",
        "123456789012345678901234567890",
    ];
    assert_eq!(texts, expected);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let node = load("\u{feff}a: 1\r\n\r\nb: |\r\n  x\r\n  y\r\n").unwrap();
    assert_eq!(node.get("a").unwrap().text().unwrap(), "1");
    assert_eq!(node.get("b").unwrap().text().unwrap(), "x\ny\n");
}

#[test]
fn a_block_of_text_ends_as_the_file_does() {
    for (text, expected) in [("|\n x", "x"), ("|\n x\n", "x\n"), ("|\n x\n# y", "x\n")] {
        let node = load(format!("a: {text}")).unwrap();
        assert_eq!(node.get("a").unwrap().text().unwrap(), expected);
    }
}

#[test]
fn a_repeated_key_is_refused_at_its_line() {
    assert_refused(load("a:\n  b: 1\n  c: 2\n  b: 3\n"), &["in.yaml:4:", "`b`"]);
}

#[test]
fn an_unknown_key_suggests_the_nearest() {
    let node = load("name: x\n\nbugdet:\n  - 1\n").unwrap();
    let known = ["name", "budget", "seeds"];
    assert_refused(node.check_keys(&known), &["in.yaml:3:", "mean `budget`"]);
    let node = load("zzz: 1").unwrap();
    assert_refused(node.check_keys(&known), &["name, budget, seeds"]);
}

#[test]
fn a_nested_value_knows_its_line() {
    let node = load("a: [1, {x: 2}]\nb:\n  - 1\n  - c: 1\n    d: oops\n").unwrap();
    let item = &node.get("b").unwrap().list().unwrap()[1];
    let number = item.get("d").unwrap().parse::<u8>("a number");
    assert_refused(number, &["in.yaml:5: `d` is `oops`, but must be a number"]);
    assert_refused(item.require("e", "1"), &["in.yaml:4: `e` is missing"]);
}

#[test]
fn merge_keys_apply_and_own_keys_win() {
    let node = load("- &first {a: 1, b: 2}\n- {<<: *first, b: 3}\n").unwrap();
    let second = &node.list().unwrap()[1];
    second.check_keys(&["a", "b"]).unwrap();
    let values = ["a", "b"].map(|key| second.get(key).unwrap().text().unwrap());
    assert_eq!(values, ["1", "3"]);
}

#[test]
fn aliases_cannot_expand_without_bound() {
    let long = "x".repeat(100_000);
    let text = format!("a: &a {long}\nb: [{}]", "*a, ".repeat(1000));
    assert_refused(load(text), &["limit of 8 MiB"]);
    assert_refused(load("&a [*a]"), &["limit"]);
}

#[test]
fn size_and_depth_are_limited() {
    assert_refused(load("#".repeat(2 << 20)), &["1 MiB"]);
    assert_refused(load("[".repeat(500_000)), &["32 levels"]);
    assert_refused(load("- ".repeat(100_000)), &["32 levels"]);
}

#[test]
fn broken_files_name_their_cause() {
    assert_refused(load("a:\n\tb: 1\n"), &["in.yaml:2:", "tabs"]);
    assert_refused(load("a: [*.py]\n"), &["in.yaml:1:", "quotes"]);
    assert_refused(load("a: [!b, c]\n"), &["in.yaml:1:", "quotes"]);
    assert_eq!(load("'f(a!=b, c)'").unwrap().text().unwrap(), "f(a!=b, c)");
    assert_refused(load("a:\u{a0}1\nb: 2\n"), &["no-break"]);
    assert_refused(load("```yaml\na: 1\n```\n"), &["fence"]);
    assert_refused(load(b"a: caf\xe9"), &["UTF-8"]);
    assert_refused(load("a: 1\n---\na: 2\n"), &["more than one document"]);
    assert_refused(load("# nothing\n").unwrap().entries(), &["is empty"]);
}

#[test]
fn a_setting_is_spelt_as_in_a_file() {
    let node = settings([
        ("timeout", "20"),
        ("operators", "[a, b]"),
        ("odd", "a, b: c}"),
    ])
    .unwrap();
    assert_eq!(node.entries().unwrap().len(), 3);
    assert_eq!(node.get("timeout").unwrap().text().unwrap(), "20");
    let item = &node.get("operators").unwrap().list().unwrap()[1];
    assert_refused(item.flag(), &["`operators` is `b`"]);
    assert_refused(settings([("operators", "[a")]), &["settings:", "bracket"]);
}

#[test]
fn brackets_may_be_laid_out_as_people_type_them() {
    for text in [
        "a: [1,\n2]",
        "a: [\n\t1, 2\n]",
        "a: [1, 2]# note",
        "a: [\n1,\n2,\n]\n",
    ] {
        assert_eq!(
            load(text).unwrap().get("a").unwrap().list().unwrap().len(),
            2,
            "{text}"
        );
    }
}

#[test]
fn a_file_that_is_cut_short_or_mistyped_is_read_or_refused_by_name() {
    let whole = "%YAML 1.1\n---\na: &x !!str 'b''c'\n? d\n: [*x, {e: \"\\u00e9\\x41\"}]\nf: |-2\n   é\ng: >\n h\n...\n";
    let cuts = whole.char_indices().map(|(at, _)| whole.split_at(at));
    let mut refused = 0;
    for (start, rest) in cuts {
        let typos = "\t\n\r \"'\\[]{},:!&*|>%#-?é\u{1}\u{85}".chars();
        let texts = typos.flat_map(|it| [format!("{start}{it}"), format!("{start}{it}{rest}")]);
        for text in texts {
            if let Err(error) = parse::document(Node::empty("in.yaml".as_ref()), &text) {
                assert!(error.to_string().starts_with("in.yaml:"), "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 0);
}
