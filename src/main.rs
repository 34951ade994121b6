//! The binary: the command line on the desktop, and the page's address in a browser.

/// Huge pages and cheap small allocations are a good part of a crowd's speed.
#[cfg(not(target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    burrowfield::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    burrowfield::page::main();
}
