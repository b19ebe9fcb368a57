//! The `elmsley` command.

#[global_allocator]
static ALLOCATOR: elmsley::CountingAllocator = elmsley::CountingAllocator;

fn main() -> std::process::ExitCode {
    elmsley::command_line(std::env::args_os()).into()
}
