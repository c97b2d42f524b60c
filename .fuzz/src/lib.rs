//! What the fuzz targets share.

/// Limits so small that no input is slow.
pub fn options() -> kifu::Options {
    let mut options = kifu::Options::default();
    (options.max_steps, options.time, options.threads) = (20_000, std::time::Duration::ZERO, 1);
    options
}
