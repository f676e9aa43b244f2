//! Programs that look at their own frames, lines or doctests.

use regraft_engine::{Decider, Lever};

use crate::support::Sample;

fn sample(source: &str, tests: &str) -> Sample {
    Sample::of(&[])
        .with("m.py", source)
        .with("test_m.py", tests)
}

#[test]
fn a_repair_may_only_move_a_line() {
    let source = "import sys\ndef line():\n    return sys._getframe().f_lineno\n";
    let engines = sample(source, "import m\ndef test_line(): assert m.line() == 4\n").open();
    engines.accept(&[("import sys\n", "import sys\n\n")]);

    let source = "import warnings\ndef warn():\n    warnings.warn('old')\n";
    let tests = "import m, warnings\ndef test_line():\n    \
        with warnings.catch_warnings(record=True) as caught: m.warn()\n    \
        assert caught[0].lineno == 4, caught[0].lineno\n";
    let engines = sample(source, tests).open();
    engines.accept(&[("def warn", "\ndef warn")]);
}

#[test]
fn a_repair_may_bind_a_name_that_only_a_callee_reads() {
    let source = "import sys\ndef fill(): return sys._getframe(1).f_locals.get('na' + 'me')\n\
        def greet():\n    return fill()\n";
    let engines = sample(source, "import m\ndef test_greet(): assert m.greet()\n").open();
    engines.accept(&[("    return fill()", "    name = 1\n    return fill()")]);
}

#[test]
fn changing_a_doctest_mends_nothing() {
    let source = "def two():\n    \"\"\"\n    >>> two()\n    2\n    \"\"\"\n    return 1\n";
    let tests = "import doctest, m\ndef load_tests(*_): return doctest.DocTestSuite(m)\n";
    let engines = sample(source, tests).unittest(&["test_m"]).open();
    engines.reject(&[("    2\n", "    1\n")]);
    engines.accept(&[("return 1", "return 2")]);
}

#[test]
fn a_failing_test_that_reads_line_numbers_leaves_the_others_their_shortcuts() {
    let source = "import sys\ndef line():\n    return sys._getframe().f_lineno\n\
        def two():\n    return 1\n";
    let tests = "import m\ndef test_two(): assert m.two() == 2\n\
        def test_line(): assert m.line() == 4\n";
    let engines = sample(source, tests).open();
    let wrong = engines.variant(&[("return 1", "return 3")]);
    let verdicts = engines.fast.judge_each([wrong], 1).unwrap();
    assert_eq!(verdicts[0].decider(), Decider::Lever(Lever::Swap));
    engines.accept(&[("import sys\n", "import sys\n\n"), ("return 1", "return 2")]);
}
