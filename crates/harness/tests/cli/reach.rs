//! `repair` names the code that it cannot edit.

use crate::lab::{Lab, TESTS, assert_contains, texts};

#[test]
fn a_compiled_module_that_hides_a_target_is_named() {
    let lab = Lab::empty();
    lab.write(
        "shapes.py",
        "def area(width, height): return width + height\n",
    );
    lab.write("test_shapes.py", &format!("import _lsprof\n{TESTS}"));
    lab.write("_lsprof.py", "");
    // Any extension module of the interpreter's own can stand for one that Cython made.
    let copy = "import shutil, _lsprof; shutil.copy(_lsprof.__file__, '.')";
    let mut python = lab.program("python3");
    texts(python.args(["-I", "-c", copy]).output().unwrap(), 0);
    let messages = lab.messages("repair --level expression -- discover");
    assert_contains(&messages, "in place of _lsprof.py");
}
