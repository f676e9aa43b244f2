use regraft_subject::find_python;

use super::*;

/// Shared, nested and hidden state of every kind that a program can have.
const SETTING: &str = "
v0 = [1, [2]]
v1 = {'a': v0, 'b': {3}}
def f0(a0=[]):
    a0.append(0)
    return len(a0)
def f1(a0):
    def g0():
        nonlocal a0
        a0 += 1
        return a0
    return g0
v2 = f1(0)
class C0:
    q0 = 1
v3 = C0()
v3.p0 = (v0[1], [4])
";
const STATE: &str =
    "_show('state', (v0, v1, v1['a'] is v0, f0(), v2(), C0, v3, len('ab'), 'v4' in globals()))";
const CHANGES: &str = "v0[0] = True; v0[1].append(5); v1['b'].add(6); v1['a'] = v1.pop('a')[:]; \
    f0(); v2(); C0.q0 = 7; C0.q1 = 8; v3.p0[1].clear(); v3.p1 = 9; len = abs; v4 = 0; del v0";

pub(crate) fn begun() -> Live {
    let python = std::env::var("REGRAFT_TEST_PYTHON").unwrap_or("python3".into());
    let sandbox = Sandbox::new(1, false).unwrap();
    let mut live = Live::start(&sandbox, &find_python(&python).unwrap()).unwrap();
    live.begin(&Rules::default());
    live
}

fn state_after(live: &mut Live, work: impl FnOnce(&mut Live)) -> String {
    live.begin(&Rules::default());
    assert_eq!(live.run(SETTING).unwrap().failure, None);
    work(live);
    let report = live.conclude(STATE).unwrap();
    assert_eq!(report.failure, None);
    report.output
}

#[test]
fn what_is_dropped_tried_or_set_aside_leaves_no_effect() {
    let live = &mut begun();
    let untouched = state_after(live, |_| ());
    for change in CHANGES.split("; ").chain([CHANGES]) {
        let dropped = state_after(live, |live| {
            let failure = live.run(&format!("{change}; 1 / 0")).unwrap().failure;
            assert_eq!(failure, Some(Failure::Raised("ZeroDivisionError".into())));
        });
        let set_aside = state_after(live, |live| {
            live.mark();
            assert_eq!(live.rehearse(change).unwrap(), None);
            assert_eq!(live.run(change).unwrap().failure, None);
            live.back();
        });
        assert_eq!([&dropped, &set_aside], [&untouched; 2], "{change}");
    }
    let tried = state_after(live, |live| {
        let offer = (None, vec!["v1".into(), "v0".into()]);
        let found = live.fit("def _(_0): f0(); _0.append(v2())", &[offer], true);
        assert_eq!(found.unwrap(), [1]);
    });
    assert_eq!(tried, untouched);
    assert_ne!(state_after(live, |it| drop(it.run("v2()"))), untouched);
}

#[test]
fn what_is_unbounded_or_unstable_is_refused_even_if_caught() {
    let live = &mut begun();
    let (large, long, unstable) = ("value too large", "too many steps", "address or hash order");
    for (source, reason) in [
        ("x = 2\nwhile True: x = _bound(x * x)", large),
        ("x = []; x.append(x)", large),
        ("x = float('nan'); x = [x]", large),
        ("2 ** _small(10 ** 9)", large),
        ("while True: _step()", long),
        ("def f(): _step(); f()\nf()", long),
        ("try: str(_plain([len]))\nexcept Exception: pass", unstable),
        ("try: list(_ordered({'a', 'b'}))\nfinally: 1 / 0", unstable),
        (
            "sorted(_sortable({frozenset('a'), frozenset('b')}))",
            unstable,
        ),
        ("x = iter([1])", unstable),
    ] {
        let failure = live.run(source).unwrap().failure;
        assert_eq!(failure, Some(Failure::Refused(reason.into())), "{source}");
    }
}

#[test]
fn a_call_that_changes_its_module_is_no_test() {
    let live = &mut begun();
    live.run("v0 = []\ndef f0(a0):\n '0'\n v0.extend(a0)\n return {2, 1}")
        .unwrap();
    assert!(live.observe("result = f0([1])").unwrap().is_none());
    let seen = live.observe("result = f0([])").unwrap().unwrap();
    assert_eq!(seen.text, "set(1, 2)");
}

#[test]
fn an_interpreter_that_dies_is_an_error() {
    let error = begun().run("raise SystemExit('gone')").err().unwrap();
    assert!(error.to_string().ends_with("has died\ngone"), "{error}");
}
