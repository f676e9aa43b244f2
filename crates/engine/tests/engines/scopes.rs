//! Edits whose effect reaches beyond the lines that they touch.

use regraft_core::outcome::Ending;
use regraft_engine::Lever;

use crate::support::{FIX, MISS, Sample};

#[test]
fn an_unreached_edit_can_change_a_scope_or_make_a_generator() {
    let engines = Sample::of(&["scopes"]).open();
    engines.reject_by(Lever::Skip, &[("LEVEL = 2", "LEVEL = 3")]);
    engines.accept(&[("LEVEL = 2", "pass")]);
    engines.accept(&[("print(\"count\")", "global total")]);
    engines.accept(&[("print(\"change\")", "nonlocal state")]);
    engines.reject_by(Lever::Skip, &[("print(\"nothing\")", "return")]);
    engines.accept(&[("print(\"nothing\")", "yield")]);
}

#[test]
fn a_docstring_is_seen_without_being_run() {
    let engines = Sample::of(&["scopes"]).open();
    engines.reject_by(Lever::Fork, &[("Wrong.", "Worse.")]);
    engines.accept(&[("Wrong.", "Right.")]);
    engines.accept(&[("print(\"undocumented\")", "")]);
    engines.accept(&[("A child.", "The child.")]);
}

#[test]
fn a_swapped_function_keeps_its_class_and_its_future_imports() {
    let engines = Sample::of(&["scopes"]).open();
    engines.reject_by(Lever::Swap, &[("__secret + 1", "__secret + 2")]);
    engines.accept(&[("__secret + 1", "__secret")]);
    engines.reject_by(Lever::Swap, &[("size() + 5", "size() + 6")]);
    engines.accept(&[("size() + 5", "size() + 1")]);
    engines.reject_by(Lever::Fork, &[("\"child\"", "super().size()")]);
    engines.accept(&[("\"child\"", "super().name()")]);
    engines.accept(&[("super().size() + 5", "2")]);
    engines.accept(&[("return \"end\"", "raise StopIteration")]);
}

#[test]
fn what_parses_but_does_not_compile_is_a_syntax_error_even_if_unreached() {
    let engines = Sample::of(&["basic"]).open();
    for edit in [
        ("return len(items)", "break"),
        ("return len(items)", "nonlocal absent"),
        ("return len(items)", "global items"),
        ("return len(items)", "from os import *"),
        ("return len(items)", "from __future__ import division"),
        ("LIMIT = 10", "return"),
        ("LIMIT = 10", "from __future__ import nothing"),
        ("number * 3", "number *"),
        ("    return result", "\treturn result"),
    ] {
        let (fast, plain) = engines.reject(&[edit]);
        assert_eq!([fast.ending(), plain.ending()], [Ending::SyntaxError; 2]);
        assert_eq!(fast.decider().to_string(), "syntax");
    }
}

#[test]
fn a_faulty_program_that_does_not_compile_can_be_repaired() {
    let fault = ("return len(items)", "break");
    let engines = Sample::of(&["basic"]).replacing("m.py", FIX).seed(fault);
    engines.reject_as(Ending::SyntaxError, &[("number * 2", "number * 4")]);
    engines.accept(&[("break", "pass")]);
}

#[test]
fn several_edits_in_several_files_count_together() {
    let sample = Sample::of(&["basic"]).targets(&["m.py", "n.py"]);
    let sample = sample.with("n.py", "def less():\n    return 0\n");
    let sample = sample.replacing("m.py", ("return result", "return result - n.less()"));
    let engines = sample.appending("m.py", "import n\n").open();
    let (unreached, in_other) = (("len(items)", "-1"), ("return 0", "return 1"));
    engines.reject_by(Lever::Skip, &[unreached, ("return LIMIT", "pass")]);
    engines.reject_by(Lever::Swap, &[unreached, MISS]);
    engines.reject_by(Lever::Swap, &[MISS, in_other]);
    engines.reject_by(Lever::Fork, &[in_other, ("= 10", "= 11")]);
    engines.accept(&[("number * 3", "number * 2 + 1"), in_other, unreached]);
    // The worker's copy holds no trace of the edit to the other file.
    engines.accept(&[FIX]);
}
