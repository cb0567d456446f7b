/// The system's allocator hands each finished script's pages back to the kernel, and the next
/// match then pays to fault them in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    fogfall::cli::main()
}
