use regraft_search::minimise;

use crate::{Subject, TWO_FAULTS};

#[test]
fn only_the_needed_edits_are_kept() {
    let subject = Subject::new(TWO_FAULTS);
    let needed = "delete m.py#3; delete m.py#4";
    for repair in [
        needed,
        "delete m.py#2; delete m.py#3; insert m.py#0 before m.py#1; delete m.py#4",
        // The first edit is needed until the second has gone.
        "insert m.py#0 after m.py#2; insert m.py#3 before m.py#2; delete m.py#3; delete m.py#4",
    ] {
        let kept = minimise(
            &subject.patch(repair),
            &subject.program,
            subject.task.engine().unwrap(),
        )
        .unwrap();
        assert_eq!(kept.to_text(&subject.program), needed);
    }
}
