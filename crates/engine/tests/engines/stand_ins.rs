//! Edits that seem to do nothing, to read an attribute that a module lacks, or to loop for ever.

use regraft_engine::Lever;

use crate::support::Sample;

#[test]
fn a_missing_attribute_of_a_module_shares_a_verdict() {
    let engines = Sample::of(&["stand_ins"]).open();
    for code in ["os.absent", "os.path.absent()", "os.getenv(absent)"] {
        engines.reject_by(Lever::UnboundName, &[("\"wrong plain\"", code)]);
    }
    engines.accept(&[("\"wrong plain\"", "settings.answer")]);
    engines.accept(&[("\"wrong plain\"", "lazy.anything")]);
    engines.accept(&[("\"wrong tolerant\"", "os.absent")]);
    engines.accept(&[("\"wrong tolerant\"", "os.name.absent(missing)")]);
    engines.reject(&[("\"wrong tolerant\"", "missing.absent")]);
}

#[test]
fn binding_a_name_that_nothing_reads_shares_a_verdict() {
    let engines = Sample::of(&["stand_ins"]).open();
    let before_return = |code: &str| format!("{code}\n    return found");
    for code in [
        "other = (1, [])",
        "'a string'",
        "import os",
        "def other(a=1): return found",
    ] {
        engines.reject_by(Lever::Inert, &[("return found", &before_return(code))]);
    }
    engines.accept(&[("return found", &before_return("found = 'right'"))]);
    let unnamed = ("def formatted():", "def formatted():\n    word = 'right'");
    engines.accept(&[unnamed]);
}

#[test]
fn a_long_loop_may_be_ended_by_an_exception() {
    let looping = "left = [0] * 30000\n    try:\n        while True:\n            left.pop()\n            \
        break\n    except IndexError: return number * 2\n    return result";
    let sample = Sample::of(&["basic"]).replacing("m.py", ("return result", looping));
    sample.open().accept(&[("break", "pass")]);
}
