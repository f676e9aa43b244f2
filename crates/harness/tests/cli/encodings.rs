//! Source in encodings whose characters may end in a byte of ASCII.

use crate::lab::Lab;

#[test]
fn an_expression_is_mended_among_bytes_that_look_like_braces_and_backslashes() {
    for (encoding, text) in [
        ("shift_jis", &b"\x96{\x95\\\x93\x93"[..]),
        ("gbk", b"\x81}\x81\\"),
    ] {
        let source = |test: &str| {
            let start = format!("# coding: {encoding}\ndef label(age):\n    return f\"");
            let end = format!("{{age}}\" if {test} else ''\n");
            [start.as_bytes(), text, end.as_bytes()].concat()
        };
        let lab = Lab::empty();
        fs_err::write(lab.path("ages.py"), source("age > 18")).unwrap();
        let tests = "\
import unittest
from ages import label
class Test(unittest.TestCase):
    def test_ages(self): self.assertEqual([label(n)[-2:] for n in (17, 18, 19)], ['', '18', '19'])
";
        lab.write("test_ages.py", tests);
        let output = lab
            .command("repair --level expression --apply --min-confidence 0")
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let mended = fs_err::read(lab.path("ages.py")).unwrap();
        assert!(
            [source("age >= 18"), source("age > 17")].contains(&mended),
            "{encoding}"
        );
    }
}
