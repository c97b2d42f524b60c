//! The playground's engine, as its worker sees it.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The worker's own function, which passes a report of a job's progress on to the page.
    fn notify(report: &str);
}

/// Answers a request in JSON. `bytes` are those of a file that goes with it.
#[wasm_bindgen]
pub fn serve(request: &str, bytes: &[u8]) -> String {
    kifu::bindings::serve(request, bytes, notify)
}
