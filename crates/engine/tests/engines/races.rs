//! Tests that lose a race among their processes while the machine is busy.
//!
//! How many tries each kind of failure gets is tested against a fake runner, in the engine itself.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::SeqCst;

use regraft_engine::Levers;
use tempfile::TempDir;

use crate::support::{Engines, FIX, Sample, in_child};

/// Engines on a fixture whose race is lost as many more times as the counter says.
fn refereed(fixture: &str) -> (Engines, Arc<AtomicI32>) {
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
    let mut sample = Sample::of(&["basic", fixture]);
    sample.project.env.insert("REFEREE_PORT".into(), port);
    (sample.open(), losses)
}

#[test]
fn a_race_that_is_lost_under_load_is_run_again() {
    let (engines, losses) = refereed("race");
    for engine in [&engines.fast, &engines.plain] {
        losses.store(1, SeqCst);
        assert!(engines.verdict(engine, &[FIX]).is_below(1));
    }
}

#[test]
fn a_lost_race_is_not_kept_on_disk() {
    let cache = TempDir::new().unwrap();
    let variables = [("XDG_CACHE_HOME", cache.path().to_str().unwrap())];
    in_child("races::a_lost_race_is_not_kept_on_disk", &variables, || {
        let (engines, losses) = refereed("mended_race");
        let passes = || (engines.verdict(&engines.engine(2, Levers::FAST), &[FIX])).is_below(1);
        losses.store(100, SeqCst);
        assert!(!passes());
        losses.store(0, SeqCst);
        assert!(passes());
    });
}
