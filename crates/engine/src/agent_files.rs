//! The agent's source, which is embedded in the binary.

macro_rules! embed {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("agent/", $path)))),*] };
}

/// The script that stands in for C compilers, and the names under which it does.
pub(crate) const COMPILER: &str = include_str!("agent/compiler.sh");
pub(crate) const COMPILERS: [&str; 4] = ["cc", "gcc", "clang", "regraft-cc"];

/// The files that run beside the tests.
pub(crate) const AGENT: &[(&str, &str)] = &embed![
    "compiler.py",
    "describe.py",
    "launch.py",
    "peak_memory.py",
    "regraft_agent/__init__.py",
    "regraft_agent/calls.py",
    "regraft_agent/channel.py",
    "regraft_agent/checkpoints.py",
    "regraft_agent/clock.py",
    "regraft_agent/disguise.py",
    "regraft_agent/django_driver.py",
    "regraft_agent/estimates.py",
    "regraft_agent/forkserver.py",
    "regraft_agent/ids.py",
    "regraft_agent/job.py",
    "regraft_agent/libraries.py",
    "regraft_agent/loops.py",
    "regraft_agent/meter.py",
    "regraft_agent/modules.py",
    "regraft_agent/observer.py",
    "regraft_agent/operations.py",
    "regraft_agent/outlines.py",
    "regraft_agent/prefix.py",
    "regraft_agent/purity.py",
    "regraft_agent/pytest_config.py",
    "regraft_agent/pytest_driver.py",
    "regraft_agent/reach.py",
    "regraft_agent/reading.py",
    "regraft_agent/result.py",
    "regraft_agent/sharing.py",
    "regraft_agent/siblings.py",
    "regraft_agent/swap.py",
    "regraft_agent/targets.py",
    "regraft_agent/terms.py",
    "regraft_agent/trail.py",
    "regraft_agent/unittest_driver.py",
    "regraft_agent/values.py",
    "starter.sh",
];
