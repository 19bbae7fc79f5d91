//! A terminal's keys as the explorer's.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers,
};

use crate::explorer::navigation::Direction;
use crate::explorer::ui::{Key, Stroke};

/// Terminal.app and rxvt send Alt+Arrow as `ESC ESC [ A`, which comes here as Esc, `[` and `A`.
pub fn join_alt_arrows(events: &mut Vec<Event>) {
    let code = |event: &Event| event.as_key_press_event().map(|key| key.code);
    let mut at = 0;
    while let Some([first, second, third]) = events.get(at..at + 3) {
        if let (
            Some(KeyCode::Esc),
            Some(KeyCode::Char('[' | 'O')),
            Some(KeyCode::Char(last @ 'A'..='D')),
        ) = (code(first), code(second), code(third))
        {
            let arrow = [KeyCode::Up, KeyCode::Down, KeyCode::Right, KeyCode::Left]
                [last as usize - 'A' as usize];
            events.splice(at..at + 3, [Event::Key(KeyEvent::new(arrow, KeyModifiers::ALT))]);
        }
        at += 1;
    }
}

pub fn stroke(mut event: KeyEvent) -> Option<Stroke> {
    // Some terminals send Backspace as 0x08, which is also Ctrl+H.
    if event.code == KeyCode::Char('h') && event.modifiers == KeyModifiers::CONTROL {
        event.code = KeyCode::Backspace;
        event.modifiers = KeyModifiers::NONE;
    }
    let key = match event.code {
        _ if event.kind == KeyEventKind::Release => return None,
        KeyCode::Char(symbol) => Key::Char(symbol.to_lowercase().next()?),
        KeyCode::Left => Key::Arrow(Direction::Left),
        KeyCode::Right => Key::Arrow(Direction::Right),
        KeyCode::Up => Key::Arrow(Direction::Up),
        KeyCode::Down => Key::Arrow(Direction::Down),
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    };
    // A terminal that reports Caps Lock gives a capital only for Shift.
    let is_capital = event.code.as_char().is_some_and(char::is_uppercase);
    let shift = is_capital
        || event.modifiers.contains(KeyModifiers::SHIFT)
        || event.code == KeyCode::BackTab;
    let text = event.code.as_char().map(String::from).unwrap_or_default();
    let is_locked = event.state.contains(KeyEventState::CAPS_LOCK);
    Some(Stroke {
        ctrl: event.modifiers.contains(KeyModifiers::CONTROL),
        alt: event.modifiers.contains(KeyModifiers::ALT),
        shift,
        repeat: event.kind == KeyEventKind::Repeat,
        text: if shift != is_locked { text.to_uppercase() } else { text.to_lowercase() },
        ..key.into()
    })
}
