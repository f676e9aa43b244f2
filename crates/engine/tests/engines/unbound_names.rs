//! Edits that begin by reading a name which seems not to exist.

use regraft_engine::Lever;

use crate::support::Sample;

#[test]
fn names_that_cannot_be_bound_share_a_verdict() {
    let engines = Sample::of(&["names"]).open();
    for code in [
        "absent",
        "other.call(1)",
        "print(enclosed)",
        "[len, missing]",
    ] {
        engines.reject_by(Lever::UnboundName, &[("\"wrong plain\"", code)]);
    }
}

#[test]
fn a_name_may_be_bound_where_the_text_does_not_show_it() {
    let engines = Sample::of(&["names"]).open();
    engines.accept(&[("\"wrong plain\"", "starred")]);
    engines.accept(&[("\"wrong plain\"", "conjured")]);
    engines.accept(&[("\"wrong plain\"", "str('right')")]);
    engines.accept(&[("\"wrong plain\"", "'right' or absent")]);
    engines.accept(&[("\"wrong inner\"", "enclosed")]);
    let binding = ("return \"prepared\"", "global late; late = 'right'");
    engines.accept(&[("\"wrong plain\"", "late"), binding]);
}

#[test]
fn a_name_may_be_bound_only_while_a_test_runs() {
    let engines = Sample::of(&["names"]).open();
    engines.accept(&[("\"wrong patched\"", "injected")]);
}

#[test]
fn a_name_error_may_be_caught_or_expected() {
    let engines = Sample::of(&["names"]).open();
    engines.accept(&[("\"wrong forgiving\"", "absent")]);
    engines.reject(&[("\"wrong matched\"", "absent")]);
    engines.accept(&[("\"wrong matched\"", "expected")]);
    engines.reject(&[("\"wrong choosy\"", "absent")]);
    engines.accept(&[("\"wrong choosy\"", "optional")]);
}

#[test]
fn an_unbound_local_may_be_met_first() {
    let sample = Sample::of(&["names"]);
    let sample = sample.replacing("m.py", ("NameError:", "UnboundLocalError:"));
    let sample = sample.replacing("m.py", ("\n\ndef choosy", "    later = 1\n\n\ndef choosy"));
    (sample.open()).accept(&[("\"wrong forgiving\"", "later + absent")]);
}

#[test]
fn an_edit_to_another_file_may_bind_the_name() {
    let sample = Sample::of(&["basic"]).with("other.py", "import builtins\nA = 0\n");
    let sample = sample.appending("test_m.py", "import other\n");
    let engines = sample.targets(&["m.py", "other.py"]).open();
    engines.accept(&[
        ("number * 3", "TWO * number"),
        ("A = 0", "builtins.TWO = 2"),
    ]);
}
