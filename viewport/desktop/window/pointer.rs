//! Translates winit's mouse and trackpad events for the explorer.

use std::time::{Duration, Instant};

use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};

use crate::explorer::tab::navigation::Spot;
use crate::explorer::ui::{Button, Pointer};

/// A click this soon after the window regains focus was meant only to focus it, and is ignored.
const FOCUSING_CLICK: Duration = Duration::from_millis(150);
/// The points of a trackpad's scroll, and the spread of a pinch, that count as one notch of a wheel.
const SCROLL_NOTCH: f64 = 60.0;
const PINCH_NOTCH: f64 = 0.4;
/// No real wheel turns two notches in this time, so the second is a duplicate.
const ECHO: Duration = Duration::from_millis(8);

#[derive(Clone, Copy, Default)]
enum Focus {
    /// Without a window manager there may be no focus event at all.
    #[default]
    NeverLost,
    Lost,
    Regained(Instant),
}

/// The state of the window that decides what a mouse event means.
#[derive(Clone, Copy)]
pub struct PointerContext {
    pub spot: Spot,
    /// False if the mouse belongs to a menu or a dialog.
    pub is_free: bool,
    pub has_shift: bool,
    /// Pixels per point.
    pub density: f64,
}

#[derive(Default)]
pub struct Pointing {
    pub position: PhysicalPosition<f64>,
    focus: Focus,
    /// The parts of a notch that are left over.
    zooming: f64,
    sliding: f64,
    /// The last whole notch of a wheel, unless that was an echo.
    notch: Option<(MouseScrollDelta, Instant)>,
}

impl Pointing {
    pub fn set_focus(&mut self, has_focus: bool) {
        self.focus = match self.focus {
            _ if !has_focus => Focus::Lost,
            Focus::Lost => Focus::Regained(Instant::now()),
            other => other,
        };
    }

    /// Where X11 has a wheel as buttons, as over VNC, winit reports a notch for the release too.
    pub fn is_echo(&mut self, event: &WindowEvent) -> bool {
        let WindowEvent::MouseWheel { delta: delta @ MouseScrollDelta::LineDelta(x, y), .. } =
            *event
        else {
            return false;
        };
        let is_echo = self.notch.is_some_and(|(last, time)| last == delta && time.elapsed() < ECHO);
        self.notch = (!is_echo && x.abs() + y.abs() == 1.0).then(|| (delta, Instant::now()));
        is_echo
    }

    fn lets_clicks_through(&self) -> bool {
        match self.focus {
            Focus::NeverLost => true,
            Focus::Lost => false,
            Focus::Regained(time) => time.elapsed() > FOCUSING_CLICK,
        }
    }

    pub fn translate(&mut self, event: &WindowEvent, context: PointerContext) -> Option<Pointer> {
        let PointerContext { spot, is_free, has_shift, density } = context;
        match *event {
            WindowEvent::CursorMoved { .. } => Some(Pointer::Move(spot)),
            WindowEvent::CursorLeft { .. } => Some(Pointer::Leave),
            WindowEvent::MouseInput { state, .. } if !state.is_pressed() => Some(Pointer::Release),
            _ if !is_free => None,
            WindowEvent::MouseInput { button, .. } if self.lets_clicks_through() => {
                let button = match button {
                    MouseButton::Left if has_shift => Button::ShiftLeft,
                    MouseButton::Left => Button::Left,
                    MouseButton::Right | MouseButton::Middle => Button::Other,
                    _ => return None,
                };
                Some(Pointer::Press(spot, button))
            }
            WindowEvent::MouseWheel { delta, .. } => self.scroll(notches(delta, density), spot),
            WindowEvent::PinchGesture { delta, .. } => {
                self.scroll((0.0, delta / PINCH_NOTCH), spot)
            }
            _ => None,
        }
    }

    /// Fingers never move quite straight, so only the direction with more movement counts.
    fn scroll(&mut self, (across, away): (f64, f64), spot: Spot) -> Option<Pointer> {
        if across.abs() > away.abs() {
            whole(&mut self.sliding, across).map(|notches| Pointer::Slide(-notches))
        } else {
            whole(&mut self.zooming, away).map(|notches| Pointer::Wheel(spot, notches))
        }
    }
}

fn notches(delta: MouseScrollDelta, density: f64) -> (f64, f64) {
    match delta {
        MouseScrollDelta::LineDelta(x, y) => (x.into(), y.into()),
        MouseScrollDelta::PixelDelta(pixels) => {
            let points = pixels.to_logical::<f64>(density);
            (points.x / SCROLL_NOTCH, points.y / SCROLL_NOTCH)
        }
    }
}

/// Adds `more` to `sum`, and takes out the whole notches. A pinch may report NaN.
fn whole(sum: &mut f64, more: f64) -> Option<i32> {
    if more.is_finite() {
        *sum += more;
    }
    let whole = *sum as i32;
    *sum = sum.fract();
    (whole != 0).then_some(whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trackpad_zooms_alike_at_any_density_and_slides_sideways() {
        let spot = Spot { x: 0.5, y: 0.5 };
        let mut pointing = Pointing::default();
        let mut scroll = |x: f64, y: f64, density: f64| {
            let delta = MouseScrollDelta::PixelDelta(PhysicalPosition::new(x, y));
            pointing.scroll(notches(delta, density), spot)
        };
        assert!(matches!(scroll(5.0, 60.0, 1.0), Some(Pointer::Wheel(_, 1))));
        assert!(scroll(0.0, 60.0, 2.0).is_none());
        assert!(scroll(0.0, f64::NAN, 2.0).is_none());
        assert!(matches!(scroll(0.0, 60.0, 2.0), Some(Pointer::Wheel(_, 1))));
        assert!(matches!(scroll(-120.0, 70.0, 1.0), Some(Pointer::Slide(2))));
    }
}
