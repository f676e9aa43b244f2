//! Edits that seem to do nothing, to read an attribute that a module lacks, or to loop for ever.

use regraft_core::runner::Lever;

use crate::support::{FIX, Sample};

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
fn a_loop_that_has_lost_its_exit_hangs_without_spinning() {
    let looping = "left = [0] * 50\n    while True:\n        if not left: break\n        \
        left.pop()\n    return result";
    let mut sample = Sample::of(&["basic"]).replacing("m.py", ("return result", looping));
    sample.limits.test_timeout_floor = 1.0;
    let engines = sample.open();
    engines.reject_by(
        Lever::EndlessLoop,
        &[("if not left: break", "left.append(0)")],
    );
    let caught = "try:\n        while True: left.pop()\n    except IndexError: pass\n    while 0:";
    engines.accept(&[FIX, ("while True:", caught)]);
}
