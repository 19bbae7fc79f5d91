//! On a touch screen there are no keys to press, so no message may name one.

use std::cell::Cell;

thread_local! {
    /// A page sets it before its explorer starts, and runs every task on that thread.
    pub static IS_TOUCH: Cell<bool> = const { Cell::new(false) };
}

pub fn is_touch() -> bool {
    IS_TOUCH.get()
}

/// The words for a keyboard, or else those for a touch screen.
pub fn key_or<T>(with_keys: T, by_touch: T) -> T {
    if is_touch() { by_touch } else { with_keys }
}

/// The key or the button that undoes an edit.
pub fn undo() -> &'static str {
    key_or("Ctrl+Z", "Undo")
}
