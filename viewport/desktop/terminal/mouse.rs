//! Translates a terminal's mouse events for the explorer.

use coordlife::Cell;
use ratatui::crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use crate::explorer::Explorer;
use crate::explorer::command::Command;
use crate::explorer::tab::navigation::Spot;
use crate::explorer::tab::scene::Panel;
use crate::explorer::ui::dialog::Click;
use crate::explorer::ui::{Button, Input, Pointer, Topic};

/// Where the last frame drew each thing that can be clicked.
#[derive(Default)]
pub struct Places {
    /// The view in dots from the screen's corner, and the dots across and down a character.
    pub view: Option<(coordlife::Rect, (usize, usize))>,
    pub panels: Vec<(Panel, Rect)>,
    pub strip: Option<Rect>,
    pub topics: Vec<(Rect, Topic)>,
    /// What a click does on the header's own buttons and on the tabs.
    pub bar: Vec<(Rect, Command)>,
    /// What a click does in a menu or a dialog. Later ones lie on top.
    pub buttons: Vec<(Rect, Input)>,
}

impl Places {
    pub fn topic_at(&self, event: MouseEvent) -> Option<Topic> {
        let at = Position::new(event.column, event.row);
        let topic = self.topics.iter().find(|(area, _)| area.contains(at)).map(|&(_, topic)| topic);
        topic.filter(|_| self.buttons.is_empty())
    }

    pub fn input(&self, event: MouseEvent, explorer: &Explorer) -> Option<Input> {
        let at = Position::new(event.column, event.row);
        if explorer.dialog().is_some() || explorer.menu().is_some() {
            let button = self.buttons.iter().rfind(|(area, _)| area.contains(at));
            return match event.kind {
                MouseEventKind::Down(_) => {
                    Some(button.map_or(Input::Menu(None), |(_, input)| input.clone()))
                }
                MouseEventKind::ScrollDown => Some(Input::Dialog(Click::Scroll(1))),
                MouseEventKind::ScrollUp => Some(Input::Dialog(Click::Scroll(-1))),
                _ => None,
            };
        }
        let on_bar = self.bar.iter().find(|(area, _)| area.contains(at));
        if event.kind == MouseEventKind::Down(MouseButton::Left)
            && let Some(command) = on_bar
                .map(|(_, command)| command.clone())
                .or_else(|| self.topic_at(event)?.command())
        {
            return Some(Input::Command(command));
        }
        if event.kind == MouseEventKind::Down(MouseButton::Left)
            && let Some(&(panel, area)) = self.panels.iter().rfind(|(_, area)| area.contains(at))
        {
            let part = |at: u16, first: u16, count: u16| {
                (f64::from(at - first) - 0.5) / f64::from(count.saturating_sub(2).max(1))
            };
            let spot =
                Spot { x: part(at.x, area.x, area.width), y: part(at.y, area.y, area.height) };
            return Some(Input::Command(Command::Point(panel, spot.clamped())));
        }
        if event.kind == MouseEventKind::Down(MouseButton::Left)
            && let Some(strip) = self.strip.filter(|strip| strip.contains(at))
        {
            let x = (f64::from(at.x - strip.x) + 0.5) / f64::from(strip.width);
            return Some(Input::Command(Command::Point(Panel::States, Spot { x, y: 0.5 })));
        }
        let (view, (across, down)) = self.view?;
        let dot =
            |character: u16, dots: usize| (usize::from(character) * dots + (dots - 1) / 2) as i64;
        let spot = Spot::of(Cell::new(dot(at.x, across), dot(at.y, down)), view);
        // Most terminals use Shift+drag to select their own text, so Ctrl and Alt select too.
        let is_selecting = event.modifiers != KeyModifiers::NONE;
        Some(Input::Pointer(match event.kind {
            MouseEventKind::Down(MouseButton::Left) if is_selecting => {
                Pointer::Press(spot, Button::ShiftLeft)
            }
            MouseEventKind::Down(MouseButton::Left) => Pointer::Press(spot, Button::Left),
            MouseEventKind::Down(_) => Pointer::Press(spot, Button::Other),
            MouseEventKind::Up(_) => Pointer::Release,
            MouseEventKind::Drag(_) | MouseEventKind::Moved => Pointer::Move(spot),
            MouseEventKind::ScrollUp => Pointer::Wheel(spot, 1),
            MouseEventKind::ScrollDown => Pointer::Wheel(spot, -1),
            MouseEventKind::ScrollLeft => Pointer::Slide(-1),
            MouseEventKind::ScrollRight => Pointer::Slide(1),
        }))
    }
}
