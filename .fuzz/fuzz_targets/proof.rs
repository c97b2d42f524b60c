//! No text makes the proof reader panic, and the solver never contradicts a proof that it accepts.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let options = kifu_fuzz::options();
    if kifu::verify(text, &options).is_err() {
        return;
    }
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let lines: Vec<_> = lines.into_iter().filter(|line| !line.starts_with('#')).collect();
    let result_line = lines.iter().position(|line| line.starts_with("result ")).unwrap();
    let result = &lines[result_line]["result".len()..];
    // A position may be given by lists of points, which a record cannot hold.
    let position = kifu::Game::new(&lines[1..result_line].join("\n"), &options);
    let best = position.and_then(|game| game.fact("best"));
    let Ok(kifu::Value::Best(best)) = best else { return };
    let winner = best
        .winner()
        .map_or("draw", |colour| if colour == kifu::Colour::Black { "B" } else { "W" });
    match (&result.split_whitespace().collect::<Vec<_>>()[..], best) {
        (["not", player], _) => assert_ne!(*player, winner),
        ([player, "within", most], kifu::Best::Within(_, moves)) => {
            assert!(*player == winner && moves <= most.parse().unwrap())
        }
        (words, _) => assert_eq!(words[0], winner),
    }
});
