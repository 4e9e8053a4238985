//! The conformance suite as a WebAssembly module, for the runner and the demo page.

#![cfg(target_arch = "wasm32")]

use bytelane_suite::wire;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    /// An array that collects the encoded events, so that those before a trap are kept.
    #[wasm_bindgen(typescript_type = "Uint8Array[]")]
    pub type Events;

    #[wasm_bindgen(method)]
    fn push(this: &Events, event: Vec<u8>);
}

/// The suite's report, in brief.
#[wasm_bindgen(getter_with_clone)]
pub struct Outcome {
    pub failed: u32,
    pub text: String,
}

/// Checks the encoded `vectors` on every back end of this build.
#[wasm_bindgen]
pub fn run(vectors: &[u8], events: &Events) -> Result<Outcome, JsError> {
    let report = bytelane_suite::run(wire::reader(vectors), |event| events.push(event.to_vec()))?;
    Ok(Outcome {
        failed: report.failed,
        text: report.to_string(),
    })
}
