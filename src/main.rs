//! The `nonant` command.

fn main() -> std::process::ExitCode {
    nonant::run_cli(nonant::Registry::builtin())
}
