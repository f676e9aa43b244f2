//! A loop is cut short only if it cannot end.

use regraft_core::outcome::Ending;
use regraft_engine::{Decider, Lever};

use crate::support::Sample;

const MODULE: &str = "\
import signal, threading
class Box:
    count = 0
    @property
    def is_full(self): return self.count > LONG
def depth(box, count=1, *rest):
    while count < 3:
        count = count + 1
    return count
def grow(box): box.count += 1
def stop(*_): raise KeyError
LONG = 1500000
def work(text, box, items):
    at, alias, rest = 0, items, text
    try:
        BODY
    except LookupError:
        pass
    return 'wrong'
";
const TESTS: &str = "import m\ndef test_work(): assert m.work('abc', m.Box(), []) == 'right'";

const ENDLESS: [&str; 8] = [
    "while not box.is_full:\n at += depth(box, 0)",
    "while True:\n class Local(KeyError):\n  @property\n  def size(self, most=LONG): pass",
    "while at < len(text):\n if text[at] == 'b': break",
    "while at < len(text):\n items.append(text[0]); at -= 1",
    "while rest:\n rest = rest[0:]\n box.count += 1",
    "while True:\n rest = (rest + ''.join(items))[:9]\n if len(rest) > 3: items = []; continue\n items.append(rest)",
    "while box.count >= 0 and text is not None:\n box.count += 1",
    "while text.startswith('a'):\n pass",
];

/// Each runs for long, in a way that a careless proof would take for endless.
const FINITE: [&str; 11] = [
    "while box.count < LONG:\n grow(box)",
    "rows = {0: []}\nwhile len(rows[0]) < LONG:\n rows.get(0).append(0)",
    "while at < LONG:\n at += 1",
    "while True:\n at += 1\n text[at // LONG]",
    "while len(alias) < LONG:\n items.append(0)",
    "while [alias] != [[0] * 0] or not at:\n at += 1\n if at > LONG: break",
    "while not box.is_full:\n box.count += 1",
    "while getattr(box, 'count') < LONG:\n box.count += 1",
    "names = vars(box); box.count = 0\nwhile names['count'] < LONG:\n box.count += 1",
    "signal.signal(signal.SIGALRM, stop); signal.setitimer(0, 0.2)\nwhile True:\n pass",
    "threading.Timer(0.2, items.append, [0]).start()\nwhile not items:\n pass",
];

#[test]
fn only_a_loop_that_cannot_end_is_cut_short() {
    let sample = Sample::of(&[]).with("m.py", MODULE.replace("BODY", "at = 0  # Here."));
    let engines = sample.with("test_m.py", TESTS).open();
    let judge = |code: &str| {
        let code = code.replace('\n', "\n        ");
        let edits = [("at = 0  # Here.", &*code), ("'wrong'", "'right'")];
        engines.verdict(&engines.fast, &edits)
    };
    for code in ENDLESS {
        let verdict = judge(code);
        assert_eq!(
            verdict.decider(),
            Decider::Lever(Lever::EndlessLoop),
            "{code}"
        );
        assert_eq!(verdict.ending(), Ending::Timeout);
    }
    for code in FINITE {
        assert!(judge(code).is_below(1), "{code}");
    }
}
