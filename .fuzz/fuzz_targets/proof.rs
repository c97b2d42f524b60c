//! No text makes the proof reader panic, and the solver never contradicts a proof that it accepts.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let options = kifu_fuzz::options();
    if kifu::verify(text, &options).is_ok() {
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let record = format!("{}\n{}", lines[1], lines[2].replace("result", "expect best"));
        assert!(kifu::check(&record, &options).iter().flat_map(|report| &report.messages).all(|message| message.kind != "claim"));
    }
});
