//! Siblings share a run where they behave alike, and only there.

use std::sync::Arc;

use regraft_engine::{Decider, Engine, Lever, Sibling, Siblings};

use crate::support::{Engines, Sample, fast};
use Fate::{Accepted, Inherited, Run, Unasked};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Accepted,
    /// Rejected by a sibling's run.
    Inherited,
    /// Rejected by its own run.
    Run,
    /// It is only evaluated on the side.
    Unasked,
}

/// Some text of the target, and its replacements in the order in which they are judged.
type Case = (&'static str, &'static [(&'static str, Fate)]);

/// Without its rule, each case's repair would take the verdict of the candidate before it.
#[rustfmt::skip]
const VALUES: &[Case] = &[
    (r#""number""#, &[("n + 0", Run), ("n * 1", Inherited), ("n == 1 or n * 1", Run), ("n / 1", Accepted)]),
    (r#""zero""#, &[("x * 0.0", Run), ("x - x", Inherited), ("x * -0.0", Accepted)]),
    (r#""nan""#, &[("x + 0", Run), ("x", Accepted)]),
    (r#""list""#, &[("list(items)", Run), ("items", Accepted)]),
    (r#""text""#, &[("first", Run), ("first[:]", Inherited), ("second", Accepted)]),
    (r#""value""#, &[("a", Run), ("b - a", Inherited), ("b", Accepted)]),
    (r#""condition""#, &[("a", Run), ("b", Inherited), ("f'{a:2}' == ' 1'", Inherited), ("a > len(b)", Accepted)]),
    (r#""error""#, &[("items[5]", Run), ("items[6]", Inherited), ("table[6]", Run), ("table[5]", Accepted)]),
    (r#""attributes""#, &[("point.x", Run), ("point.y", Inherited), ("point.sides", Inherited), ("point.x + 1", Accepted)]),
    ("check(n)", &[("check(n) and 0", Run), ("check(n) and n", Run), ("check(n) and n > 0", Inherited), ("check(n) and n > 1", Accepted)]),
    (r#""argument""#, &[("0", Run), ("n", Run), ("abs(n)", Inherited), ("n + 1", Accepted)]),
    (r#""scopes""#, &[("SCALE", Run), ("rows[0]", Inherited), ("n", Accepted)]),
    (r#""class body""#, &[("2", Run), ("n", Accepted)]),
    (r#"not "long loop""#, &[("i < 100000", Run), ("i <= 100000", Accepted)]),
    (r#""process""#, &[("n + n", Run), ("n * n", Accepted)]),
    (r#""thread""#, &[("n", Run), ("n + 0", Run), ("n + 1", Accepted)]),
    (r#""quoted""#, &[("a", Run), ("b", Accepted)]),
];

/// Without its rule, evaluating the others would spoil the run of each case's first candidate.
#[rustfmt::skip]
const EFFECTS: &[Case] = &[
    (r#""effects""#, &[
        ("1", Accepted), ("spy.size", Unasked), ("spy.other", Unasked), ("hasattr(spy, 'a')", Unasked),
        ("spy == 1", Unasked), ("[spy] == [1]", Unasked), ("1 in [spy]", Unasked), ("1 in spy", Unasked),
        ("spy + 1", Unasked), ("not spy", Unasked), ("len(spy)", Unasked), ("spy[0]", Unasked),
        ("{spy}", Unasked), ("{}.get(spy)", Unasked), ("str([spy])", Unasked), ("f'{spy}'", Unasked),
        ("'%r' % spy", Unasked), ("spy.mark()", Unasked), ("counts[0]", Unasked),
        ("1 in stream", Unasked), ("list(stream)", Unasked), ("sum(stream)", Unasked),
        ("next(stream)", Unasked), ("items.pop()", Unasked), ("(items := 1)", Unasked),
    ]),
    (r#""explosion""#, &[
        ("n", Run), ("n + 0", Inherited), ("n ** n ** n", Unasked), ("1 << n ** 11", Unasked),
        ("text * n ** 11", Unasked), ("'%9999999999d' % n", Unasked), ("f'{n:9999999999}'", Unasked),
        ("text.ljust(n ** 11)", Unasked), ("sum(range(n ** 11))", Unasked), ("round(n, -n ** 9)", Unasked),
    ]),
    (r#""own variables""#, &[("1", Accepted), ("n", Unasked)]),
    (r#""deep""#, &[("n == 0", Accepted), ("not not not not not not not not not n", Unasked)]),
    (r#""warned""#, &[("1", Accepted), ("~flag", Unasked)]),
    (r#""mocked""#, &[("1", Accepted), ("len(items)", Unasked), ("items[0]", Unasked)]),
];

struct Listed(Vec<Sibling>);

impl Siblings for Listed {
    fn of_statement(&self, _: usize, _: usize) -> Vec<Sibling> {
        self.0.clone()
    }
}

fn expect(engines: &Engines, engine: &Engine, cases: &[Case], guards: &[&str]) {
    let text = engines.sample.read("m.py");
    let mut siblings = Vec::from_iter(guards.iter().map(|&it| Sibling::Guard(it.into())));
    for (old, replacements) in cases {
        let start = text.find(old).expect(old);
        for (new, _) in *replacements {
            siblings.push(Sibling::Replacement(
                start..start + old.len(),
                (*new).into(),
            ));
        }
    }
    engine.register_siblings(Arc::new(Listed(siblings)));
}

fn fate(engines: &Engines, engine: &Engine, edit: (&str, &str)) -> Fate {
    let verdict = engines.verdict(engine, &[edit]);
    assert!(!verdict.was_overturned(), "{edit:?}");
    match verdict.decider() {
        _ if verdict.is_below(engines.bound()) => Accepted,
        Decider::Lever(Lever::Equivalence) => Inherited,
        _ => Run,
    }
}

#[test]
fn siblings_share_a_verdict_only_where_that_is_sound() {
    let engines = Sample::of(&["siblings"]).open();
    let cases = [VALUES, EFFECTS].concat();
    let guards = [
        ("item", Run),
        ("item == 1", Inherited),
        ("item is not None", Accepted),
    ];
    expect(&engines, &engines.fast, &cases, &guards.map(|it| it.0));
    let mut wrong = Vec::new();
    let mut check = |old: &str, new: &str, expected| {
        let found = fate(&engines, &engines.fast, (old, new));
        wrong.extend((found != expected).then(|| format!("{old} to {new}: {found:?}")));
    };
    for (old, replacements) in cases {
        let asked = replacements.iter().filter(|it| it.1 != Unasked);
        asked.for_each(|&(new, expected)| check(old, new, expected));
    }
    for (condition, expected) in guards {
        let old = "items.append(item)";
        check(old, &format!("if {condition}:\n        {old}"), expected);
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn an_inherited_timeout_is_provisional_and_the_lever_can_be_switched_off() {
    let source = "def count():\n    i = 0\n    while i < 0:\n        i += 1\n    return i\n";
    let test = "import m\ndef test_count(): assert m.count() == 100000\n";
    let mut sample = Sample::of(&[]).with("m.py", source).with("test_m.py", test);
    sample.limits.test_timeout_floor = 0.3;
    let engines = sample.open();
    let (old, hang, fix) = ("i < 0", "i >= 0", "i < 100000");
    let cases: [Case; 1] = [(
        old,
        &[
            ("i >= 0", Run),
            ("i < 100000", Accepted),
            ("i", Run),
            ("0", Run),
        ],
    )];
    let open = |engine: Engine| {
        expect(&engines, &engine, &cases, &[]);
        engine.without_second_turns()
    };

    let strict = open(engines.engine(2, fast()));
    let fates = [hang, fix, "i", "0"].map(|new| fate(&engines, &strict, (old, new)));
    assert_eq!(fates, [Run, Accepted, Run, Inherited]);

    let deferring = open(engines.engine(2, fast()).deferring_hangs());
    for new in [hang, fix] {
        assert!(engines.verdict(&deferring, &[(old, new)]).is_provisional());
    }
    assert_eq!(deferring.executions(), 1);
    assert_eq!(fate(&engines, &deferring, (old, fix)), Accepted);

    let without = open(engines.engine(2, fast().without(Lever::Equivalence)));
    assert_eq!(
        ["i", "0"].map(|new| fate(&engines, &without, (old, new))),
        [Run; 2]
    );
}

#[test]
fn an_expression_that_runs_at_import_is_watched_under_pytest() {
    let sample = Sample::of(&[]).with("m.py", "SCALE = 2\nLIMIT = None\n");
    // Under load, an assertion with another message than at baseline would rightly be doubted.
    let test = "import m\ndef test_limit(): [5].index(m.LIMIT)\n";
    let engines = sample.with("test_m.py", test).pytest(&[]).open();
    let replacements = &[
        ("SCALE * 2", Run),
        ("SCALE + 2", Inherited),
        ("SCALE + 3", Accepted),
    ];
    expect(&engines, &engines.fast, &[("None", replacements)], &[]);
    for &(new, expected) in replacements {
        assert_eq!(fate(&engines, &engines.fast, ("None", new)), expected);
    }
}

#[test]
fn siblings_that_part_in_a_later_test_do_not_repeat_the_earlier_ones() {
    let sample = Sample::of(&[]).with("m.py", "def f(n):\n    return bool(n < 0)\n");
    // Only quick tests are run again for the sake of those after them. Under load a test may be
    // booked with a twentieth of its time, and this one must not seem quick even then.
    let tests = "import m, time\ndef test_a(): time.sleep(0.5); assert m.f(1)\ndef test_b(): assert not m.f(0)\n\
                 def test_c(): assert not m.f(2)\ndef test_d(): assert not m.f(3)\n";
    let engines = sample.with("test_m.py", tests).open();
    let replacements = &[
        ("n > 0", Run),
        ("n % 2 == 1", Run),
        ("n in (1, 3)", Inherited),
    ];
    let judge_all = |_| {
        let engine = engines.engine(2, fast());
        expect(&engines, &engine, &[("n < 0", replacements)], &[]);
        let fates = replacements.map(|(new, _)| fate(&engines, &engine, ("n < 0", new)));
        (fates, engine.executions())
    };
    // The first runs as far as `test_c`, and the second from there.
    let expected = (replacements.map(|it| it.1), 3 + 2);
    // Under heavy load, a failure is rightly doubted and run again.
    let mut tries = (0..8).map(judge_all).inspect(|found| println!("{found:?}"));
    assert!(tries.any(|found| found == expected));
}
