//! The `kifu` program.

fn main() -> std::process::ExitCode {
    kifu::main()
}
