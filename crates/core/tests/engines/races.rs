//! Tests that lose a race among their processes while the machine is busy.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::SeqCst;

use crate::support::{FIX, Sample};

#[test]
fn a_race_that_is_lost_under_load_is_run_again_but_not_for_ever() {
    let referee = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = referee.local_addr().unwrap().port().to_string();
    let losses = Arc::new(AtomicI32::new(0));
    let left = Arc::clone(&losses);
    std::thread::spawn(move || {
        for mut test in referee.incoming().flatten() {
            let _ = test.write_all(if left.fetch_sub(1, SeqCst) > 0 {
                b"L"
            } else {
                b"W"
            });
        }
    });
    let mut sample = Sample::of(&["basic", "race"]);
    sample.project.env.insert("REFEREE_PORT".into(), port);
    let engines = sample.open();
    for engine in [&engines.fast, &engines.plain] {
        losses.store(4, SeqCst);
        assert!(engines.verdict(engine, &[FIX]).is_below(1));
    }
    losses.store(100, SeqCst);
    assert!(!engines.verdict(&engines.plain, &[FIX]).is_below(1));
}
