//! Trouble with the machine is an error or a retry, and never a verdict.

use regraft_core::Error;
use regraft_core::outcome::Ending;

use crate::support::unprivileged;
use crate::world::{BODY, FIX, project};

#[test]
fn a_full_disk_is_an_error_unless_there_is_room_for_all_that_tests_may_write() {
    let filling = [(BODY, "os.write(os.open('/dev/full', os.O_WRONLY), b'x')")];
    let mut sample = project(&[]);
    sample.project.limits.disk_mb = 16;
    sample.open().reject_as(Ending::ResourceLimit, &filling);

    let mut sample = project(&[]);
    sample.project.limits.disk_mb = 1_000_000_000;
    let engines = sample.open();
    let error = engines
        .fast
        .judge_each([engines.variant(&filling)], 1)
        .unwrap_err();
    assert!(
        matches!(error, Error::Io(_)) && error.to_string().contains("set TMPDIR"),
        "{error}"
    );
}

#[test]
fn a_failed_fork_is_an_error_and_is_not_remembered() {
    unprivileged(&[], || {
        let engines = project(&[])
            .command(&["python3", "-m", "unittest", "as_unittest"])
            .open();
        let allow = |processes| {
            let mut limit = libc::rlimit {
                rlim_cur: 0,
                rlim_max: 0,
            };
            // SAFETY: the pointers are to a live value.
            unsafe {
                libc::getrlimit(libc::RLIMIT_NPROC, &mut limit);
                limit.rlim_cur = limit.rlim_max.min(processes);
                assert_eq!(libc::setrlimit(libc::RLIMIT_NPROC, &limit), 0);
            }
        };
        // The interpreter that compiles candidates is started by the first.
        engines.reject(&[(BODY, "return 'no better'")]);
        allow(1);
        let outcome = engines.plain.run(&engines.variant(&[FIX]));
        assert!(matches!(outcome, Err(Error::Io(_))), "{outcome:?}");
        allow(u64::MAX);
        engines.accept(&[FIX]);
    });
}

#[test]
fn memory_that_is_only_reserved_does_not_count() {
    let mut sample = project(&[]);
    sample.project.limits.memory_mb = 128;
    let reserving = "reserved = mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE); done = threading.Event()
    for _ in range(255): threading.Thread(target=done.wait).start()
    time.sleep(0.1); done.set(); return 'right'";
    sample.open().accept(&[(BODY, reserving)]);
}
