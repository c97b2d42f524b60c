//! A netlist or a DOT file is refused at a place of its own, or gives one valid record.

#![no_main]

use kifu::bindings::{CallError, call};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let options = kifu_fuzz::options();
    match call(r#"{"import": {}}"#, text, &options) {
        Ok(record) => {
            let reports = kifu::check(&record.text, &options);
            assert!(reports.len() == 1 && reports[0].messages.is_empty());
        }
        Err(CallError::Messages(error)) => {
            let codes = [
                "unreadable",
                "foreign-format",
                "misplaced",
                "no-record",
                "unknown-name",
                "repeated-name",
                "setting",
            ];
            assert!(codes.iter().any(|code| error.messages[0].code.ends_with(code)), "{error}");
            assert!(error.messages[0].line <= 1 + text.matches(['\n', '\r']).count(), "{error}");
        }
        Err(CallError::Because(why)) => panic!("{why}"),
    }
});
