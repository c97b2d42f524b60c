//! What happens when the program is told to stop. A command writes what it has finished and exits,
//! by `end_on_signal`. The REPL only stops the work in hand on Ctrl-C, and rescues its record on a
//! signal to end, by `interrupt_on_signal`.

use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::console;
use super::files::hold_writes;
use crate::search::ProgressSink;
use crate::text::{Style, text};

/// A shell reports a program that a signal ended with this plus the signal's number.
const SIGNAL_STATUS: i32 = 128;
/// The number of the signal that Ctrl-C sends.
const CTRL_C: i32 = 2;
/// How long the finished work may take to write. The reader of the output may have stalled.
const WRITING_TIME: Duration = Duration::from_secs(2);

/// A function that writes the work that is finished so far.
type LastWrite = Box<dyn FnOnce() + Send>;

static LAST_WRITE: Mutex<Option<LastWrite>> = Mutex::new(None);

/// Sets what is written on the way out, if a signal ends the program. `table` and `mark` save their
/// finished rows by this, and `None` takes the request back.
pub(super) fn on_the_way_out(write: Option<LastWrite>) {
    *LAST_WRITE.lock().unwrap_or_else(PoisonError::into_inner) = write;
}

/// Has Ctrl-C and SIGTERM end a command at once, but with its finished results written, and never
/// in the middle of writing a file. If no handler can be set, files are still replaced whole.
pub(super) fn end_on_signal(style: Style, progress: Option<Arc<dyn ProgressSink>>) {
    let end = move |signal: i32| {
        if let Some(progress) = &progress {
            progress.finish();
        }
        write_and_exit(signal, style);
    };
    let on_ctrl_c = end.clone();
    let _ = ctrlc::set_handler(move || on_ctrl_c(CTRL_C));
    #[cfg(unix)]
    watch(&[signal_hook::consts::SIGTERM], end);
}

/// Writes the finished work, and ends the program. The writing has a thread of its own, so that a
/// stalled reader cannot keep the program from ending.
fn write_and_exit(signal: i32, style: Style) {
    // The lock is held to the end, so that the command cannot go on to write a second time.
    let mut last_write = LAST_WRITE.lock().unwrap_or_else(PoisonError::into_inner);
    let write = last_write.take();
    let (done, waiting) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || {
        if let Some(write) = write {
            write();
        }
        console::close_output();
        done.send(())
    });
    let _ = waiting.recv_timeout(WRITING_TIME);

    let message = text!(
        "interrupted; what was finished is written\n",
        "中断しました。終わった分は書き出してあります\n"
    );
    let _ = std::io::stderr().write_all(style.say(&message).as_bytes());
    let _writes = hold_writes();
    std::process::exit(SIGNAL_STATUS + signal)
}

/// The number of the signal that has told the REPL to end, or 0.
static ENDING: AtomicI32 = AtomicI32::new(0);

/// The signal that has told the REPL to end, if one has.
pub(super) fn ending() -> Option<i32> {
    match ENDING.load(Ordering::Relaxed) {
        0 => None,
        signal => Some(signal),
    }
}

/// The exit status of a REPL that a signal has told to end.
pub(super) fn ending_status() -> Option<u8> {
    ending().map(|signal| (SIGNAL_STATUS + signal) as u8)
}

/// In the REPL, has Ctrl-C set `interrupt`. SIGHUP and SIGTERM set [`ending`], and then act as
/// Ctrl-C until the session has seen that and put its work away.
pub(super) fn interrupt_on_signal(interrupt: Arc<AtomicBool>) {
    let on_ctrl_c = interrupt.clone();
    let _ = ctrlc::set_handler(move || on_ctrl_c.store(true, Ordering::Relaxed));
    #[cfg(unix)]
    watch(&[signal_hook::consts::SIGHUP, signal_hook::consts::SIGTERM], move |signal| {
        ENDING.store(signal, Ordering::Relaxed);
        // The session has ten seconds. Only a real SIGINT wakes it while it waits for a key.
        for _ in 0..200 {
            interrupt.store(true, Ordering::Relaxed);
            let _ = nix::sys::signal::kill(nix::unistd::Pid::this(), nix::sys::signal::SIGINT);
            thread::sleep(Duration::from_millis(50));
        }
        let _writes = hold_writes();
        std::process::exit(SIGNAL_STATUS + signal)
    });
}

/// Gives the first of `signals` to `handle`, on a thread of its own.
#[cfg(unix)]
fn watch(signals: &[i32], handle: impl FnOnce(i32) + Send + 'static) {
    let Ok(mut signals) = signal_hook::iterator::Signals::new(signals) else { return };
    let wait = move || {
        if let Some(signal) = signals.forever().next() {
            handle(signal);
        }
    };
    let _ = thread::Builder::new().stack_size(256 << 10).spawn(wait);
}
