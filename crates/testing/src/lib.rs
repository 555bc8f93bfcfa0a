//! What the tests of every crate share.

use std::{
    env,
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
};

use proptest::test_runner::{Config, RngSeed};

/// For a property test. The harness shows what a test printed only if it fails, so a failure names its seed.
pub fn seeded(cases: u32) -> Config {
    let seed =
        env::var("CLIPWRIGHT_SEED").map_or(1, |seed| seed.parse().expect("CLIPWRIGHT_SEED is a number"));
    println!("CLIPWRIGHT_SEED={seed} replays this test.");
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}

/// A path in the sample data. Without that data a test fails in CI, and elsewhere says that it was skipped.
pub fn sample(name: &str) -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    if folder.is_dir() {
        return Some(folder.join(name));
    }
    assert!(env::var_os("CI").is_none(), "CI needs the sample data in {}", folder.display());
    let test = thread::current();
    // Not `eprintln!`, which the harness hides for a test that passes.
    writeln!(io::stderr(), "SKIPPED {}: {} is absent", test.name().unwrap_or("a test"), folder.display())
        .expect("standard error is open");
    None
}
