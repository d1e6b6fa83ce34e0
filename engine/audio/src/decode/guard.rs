//! Turns a decoder's panic on a damaged file into an error.

use anyhow::{Result, bail};
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

#[cfg(panic = "abort")]
compile_error!("panics must unwind, or a damaged sound file would end the game");

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

pub fn catch_panic(decode: impl FnOnce() -> Result<()>) -> Result<()> {
    // The player is told that the file is damaged, so the panic's own message is not printed.
    static SILENCED: Once = Once::new();
    SILENCED.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_DECODING.get() {
                print(panic);
            }
        }));
    });
    IS_DECODING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(false);
    outcome.unwrap_or_else(|_| bail!("it is damaged"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decoder_that_panics_loses_only_its_own_file() {
        let error = catch_panic(|| panic!("a strange file")).unwrap_err();
        assert_eq!(error.to_string(), "it is damaged");
        assert!(catch_panic(|| Ok(())).is_ok());
    }
}
