//! The level of vector instructions is chosen once in a process, so each level gets a process.

use std::process::Command;

#[test]
fn routes_agree_with_their_references_at_each_vector_level() {
    let tests = ["random_terrains", "large_batches_with_eight_moves", "a_hard_batch_on_a_corridor"];
    for level in ["scalar", "sse2", "sse4.2", "avx2"] {
        let mut this_program = Command::new(std::env::current_exe().unwrap());
        let run = this_program.args(tests).env("MAZEWAY_SIMD", level).output().unwrap();
        let report = String::from_utf8_lossy(&run.stdout);
        assert!(run.status.success() && report.contains("4 passed"), "at {level}: {report}");
    }
}
