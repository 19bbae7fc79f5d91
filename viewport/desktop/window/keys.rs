//! Translates winit's key events for the explorer.

use winit::event::KeyEvent;
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::explorer::tab::navigation::Direction;
use crate::explorer::ui::{Key, Labels, Stroke};

/// Whether a key was meant for the desktop, which passes on the Super shortcuts that it does not use.
pub fn is_for_the_desktop(modifiers: ModifiersState) -> bool {
    modifiers.super_key() && !cfg!(target_os = "macos")
}

pub fn stroke(event: &KeyEvent, modifiers: ModifiersState) -> Option<Stroke> {
    let position = letter_at(event.physical_key);
    let key = match &event.logical_key {
        keyboard::Key::Character(label) => Key::Char(label.to_lowercase().chars().next()?),
        keyboard::Key::Named(name) => named(*name)?,
        // A dead key has no label, and matters only if it is among the cell keys.
        _ => position.map(|_| Key::Char('\0'))?,
    };
    Some(Stroke {
        key,
        ctrl: modifiers.control_key() || (cfg!(target_os = "macos") && modifiers.super_key()),
        // On macOS, Option is how many layouts type `@`, `[` and `~`.
        alt: modifiers.alt_key() && !(cfg!(target_os = "macos") && matches!(key, Key::Char(_))),
        shift: modifiers.shift_key(),
        repeat: event.repeat,
        text: event.text.as_deref().unwrap_or_default().to_owned(),
        position,
    })
}

fn named(name: NamedKey) -> Option<Key> {
    use NamedKey::*;
    let function =
        [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12].iter().position(|&key| key == name);
    Some(match name {
        ArrowLeft => Key::Arrow(Direction::Left),
        ArrowRight => Key::Arrow(Direction::Right),
        ArrowUp => Key::Arrow(Direction::Up),
        ArrowDown => Key::Arrow(Direction::Down),
        Space => Key::Char(' '),
        Enter => Key::Enter,
        Escape => Key::Esc,
        Tab => Key::Tab,
        Backspace => Key::Backspace,
        Delete => Key::Delete,
        Home => Key::Home,
        End => Key::End,
        PageUp => Key::PageUp,
        PageDown => Key::PageDown,
        _ => Key::Function(function? as u8 + 1),
    })
}

/// The letter that a QWERTY keyboard has on this key.
fn letter_at(key: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    let codes = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO,
        KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Semicolon,
    ];
    codes
        .into_iter()
        .zip(('a'..='z').chain([';']))
        .find(|&(code, _)| key == code)
        .map(|(_, letter)| letter)
}

/// The labels of the cell keys, where the system tells. Elsewhere they are learnt as they are pressed.
pub fn labels() -> Option<Labels> {
    #[cfg(all(unix, not(target_os = "macos")))]
    {
        use x11rb::protocol::xproto::ConnectionExt;
        /// The X server's codes for the places of QWERTY's Q, W, A, S, Z and X.
        const KEYCODES: [u8; 6] = [24, 25, 38, 39, 52, 53];
        let (server, _) = x11rb::connect(None).ok()?;
        let label = |code: u8| {
            let symbol =
                *server.get_keyboard_mapping(code, 1).ok()?.reply().ok()?.keysyms.first()?;
            char::from_u32(symbol).filter(char::is_ascii_graphic)
        };
        let labels: Option<Vec<char>> = KEYCODES.into_iter().map(label).collect();
        labels?.try_into().ok().map(Labels)
    }
    #[cfg(not(all(unix, not(target_os = "macos"))))]
    None
}
