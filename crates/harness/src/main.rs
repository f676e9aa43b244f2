fn main() -> std::process::ExitCode {
    regraft::run_command(std::env::args_os().skip(1)).into()
}
