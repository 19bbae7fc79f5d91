//! Translates a terminal's key events for the explorer.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers,
};

use crate::explorer::tab::navigation::Direction;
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

/// On Windows a paste arrives as a burst of keys. This joins them, so they do not run as commands.
pub fn join_paste(events: &mut Vec<Event>) {
    const MIN_PASTE: usize = 3;
    let typed = |key: KeyEvent| match key.code {
        KeyCode::Char(symbol) => Some(symbol),
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    };
    let text: Option<String> =
        events.iter().filter_map(Event::as_key_press_event).map(typed).collect();
    if let Some(text) = text.filter(|text| text.chars().count() >= MIN_PASTE) {
        events.retain(|event| !event.is_key());
        events.push(Event::Paste(text));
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

#[cfg(test)]
mod tests {
    use super::*;

    fn joined(codes: &[KeyCode]) -> Vec<Event> {
        let kinds = [KeyEventKind::Press, KeyEventKind::Release];
        let event =
            |code, kind| Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind));
        let mut events =
            codes.iter().flat_map(|&code| kinds.map(|kind| event(code, kind))).collect();
        join_paste(&mut events);
        events
    }

    #[test]
    fn a_burst_of_text_is_a_paste_and_other_keys_are_not() {
        use KeyCode::{Char, Enter, Left};
        assert_eq!(
            joined(&[Char('3'), Char('o'), Char('!'), Enter]),
            [Event::Paste("3o!\n".into())]
        );
        assert_eq!(joined(&[Char('q'), Char('w')]).len(), 4);
        assert_eq!(joined(&[Char('q'), Left, Char('w'), Char('a')]).len(), 8);
    }
}
