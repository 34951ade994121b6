//! The binary: the command line on the desktop, and the page's address in a browser.

#![cfg_attr(windows, windows_subsystem = "windows")]

/// Huge pages and cheap small allocations are a good part of a crowd's speed.
#[cfg(not(target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    // The game has no console of its own, so a subcommand prints to the one that started it, if any did.
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    burrowfield::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    burrowfield::page::main();
}
