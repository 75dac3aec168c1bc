//! Prints the report from an ordinary program.

fn main() {
    print!("{}", probes::report());
}
