//! An edit that importing runs costs only the project's own modules, and gets a fresh verdict.

use regraft_engine::Lever;
use tempfile::TempDir;

use crate::support::{FIX, MISS, Sample, fast};

const LIBRARY: &str = "\
import os, re, sys, time
MODE = os.environ.get('MODE')
LOADED = time.time()
PATTERNS = [re.compile('a' * it) for it in range(20)]
class Lib:  # As cffi's, which claims to be a module.
    __slots__ = ()
    __class__ = type(os)
sys.modules[__name__ + '.lib'] = Lib()
";

#[test]
fn libraries_are_imported_once_unless_the_edit_could_matter_to_them() {
    let folder = TempDir::new().unwrap();
    let tests = "import sys\n\
        def test_mode(): assert m.heavy.MODE == 'on'\n\
        def test_lazy(): assert 'spare' not in sys.modules\n\
        def test_loaded(): assert m.heavy.LOADED < m.BEGAN or m.LIMIT != 11\n";
    let header = "import os, time\nBEGAN = time.time()\nimport heavy\nimport spare\nLIMIT = 10";
    let mut sample = Sample::of(&["basic"]).appending("test_m.py", tests);
    let packages = sample.own_environment(folder.path());
    for name in ["heavy.py", "spare.py"] {
        fs_err::write(packages.join(name), LIBRARY).unwrap();
    }
    let engines = sample.replacing("m.py", ("LIMIT = 10", header)).open();
    engines.reject_by(Lever::Swap, &[MISS]);
    // Only a library that was loaded before the fork is older than the module that imports it.
    let probe = engines.variant(&[("LIMIT = 10", "LIMIT = 11")]);
    let counted = engines.fast.count_each([probe], 9).unwrap();
    assert_eq!(counted[0].count(), Some(engines.bound()));
    engines.accept(&[("import heavy", "os.environ['MODE'] = 'on'\nimport heavy")]);
    engines.accept(&[("import spare\n", "")]);
}

#[test]
fn untouched_functions_keep_their_class_and_follow_their_lines() {
    let module = "\
class Base:
    def name(self): return \"wrong name\"
class Child(Base):
    __hidden = 1
    def name(self):
        return super().name()  # A comment.
    def hidden(self):
        return self.__hidden
LINES = [Child.hidden.__code__.co_firstlineno]
NAME = Child().name()
";
    let tests = "import m\n\
        def test_name(): assert (m.NAME, m.Child().hidden()) == ('right', 1)\n\
        def test_lines(): assert m.LINES[1:] == [9]\n";
    let sample = Sample::of(&[])
        .with("m.py", module)
        .with("test_m.py", tests);
    let engines = sample.open();
    engines.mend("name", Lever::Fork);
    let renamed = ("class Child(Base):", "class Other(Base):");
    let alias = ("LINES = [", "Child = Other\nLINES = [");
    engines.accept(&[renamed, alias, ("wrong name", "right")]);
    engines.accept(&[
        ("class Base:", "\n\nclass Base:"),
        ("LINES = [", "LINES = [0, "),
    ]);
    assert!(
        !engines
            .reject(&[("LINES = [", "return\nLINES = [")])
            .0
            .compiles()
    );
}

#[test]
fn what_keeps_a_function_from_a_swap_is_named() {
    let module = "def words():\n    yield \"wrong word\"\nWORDS = words()\n";
    let tests = "import m\ndef test_words(): assert next(m.WORDS) == 'right'";
    let engines = Sample::of(&[])
        .with("m.py", module)
        .with("test_m.py", tests)
        .open();
    assert_eq!(engines.fast.slow_paths(), [""; 0]);
    engines.mend("word", Lever::Fork);
    let said = engines.fast.slow_paths().concat();
    assert!(said.contains("leaves a generator of `words`"), "{said}");
}

#[test]
fn pytest_keeps_its_own_ids_marks_and_teardowns() {
    let hooks = "import pytest\n\
        def pytest_itemcollected(item): item._nodeid = 'test_m.py::' + item.name.upper()\n\
        @pytest.fixture(autouse=True)\n\
        def marked(request): request.applymarker(pytest.mark.xfail(False, reason='never'))\n\
        @pytest.fixture\n\
        def checked(): yield; import m; assert m.unused([]) == 1";
    let sample = Sample::of(&["basic"]).with("conftest.py", hooks);
    let engines = sample
        .appending("test_m.py", "def test_late(checked): pass\n")
        .pytest(&[])
        .open();
    assert_eq!(engines.bound(), 2);
    engines.accept(&[FIX]);
    engines.accept(&[FIX, ("= 10", "= 11")]);
    let hasty = engines.engine(2, fast()).leaving_acceptance();
    assert!(!engines.verdict(&hasty, &[FIX]).awaits_plain());
}
