//! The `mazeway` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    mazeway::cli::run(std::env::args_os()).into()
}
