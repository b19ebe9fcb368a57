//! The bindings between the page's worker and the engine.

#[cfg(target_arch = "wasm32")]
mod memory;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(js_name = postMessage)]
    fn tell(part: &str);
}

/// Answers a JSON request with JSON. `file` holds the bytes of the file that the request is about, if there is one.
#[wasm_bindgen]
pub fn answer(request: &str, file: &[u8]) -> String {
    elmsley::answer_page(request, file, || milliseconds() / 1000.0, tell)
}
