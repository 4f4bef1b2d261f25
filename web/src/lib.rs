//! Rehearse in a browser. `www/src/engine` runs it in workers and wraps it for pages.
#![cfg(target_family = "wasm")]

mod boundary;
mod download;
mod grader;
#[cfg(feature = "studio")]
mod studio;
mod tutor;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
