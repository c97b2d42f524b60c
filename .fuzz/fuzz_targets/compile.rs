//! A netlist that can be read gives a circuit that passes its simulation, and a valid schedule.

#![no_main]

use std::time::Duration;

use kifu::bindings::{CallError, convert};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut options = kifu_fuzz::options();
    options.time = Duration::from_millis(20);
    let measure = file.len().is_multiple_of(2);
    let request =
        serde_json::json!({"compile": {"work": null, "measure": measure, "schedule": true}});
    match convert(&request.to_string(), file, &options) {
        Ok(circuit) => {
            let circuit: serde_json::Value = serde_json::from_str(&circuit.text).unwrap();
            options.max_steps = u64::MAX;
            let reports = kifu::check(circuit["schedule"].as_str().unwrap(), &options);
            assert!(reports.len() == 1 && reports[0].messages.is_empty());
        }
        Err(CallError::Messages(error)) => {
            assert!(!error.to_string().contains("fault in kifu"), "{error}")
        }
        Err(CallError::Because(_)) => {}
    }
});
