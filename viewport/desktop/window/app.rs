//! The event loop: winit's events go in to the explorer, and frames come out.

use std::rc::Rc;

use anyhow::Result;
use coordlife::Cell;
use winit::application::ApplicationHandler;
use winit::event::{Ime, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::ModifiersState;
use winit::window::WindowId;

use super::keys;
use super::open_window::OpenWindow;
use super::pointer::{PointerContext, Pointing};
use crate::desktop::ending::SharedExplorer;
use crate::desktop::interrupt::Interrupt;
use crate::desktop::renderer::Renderer;
use crate::explorer::command::Command;
use crate::explorer::filing::File;
use crate::explorer::tab::navigation::{Direction, Spot};
use crate::explorer::ui::{Input, Key, Pointer};

pub struct App {
    explorer: Rc<SharedExplorer>,
    renderer: Renderer,
    interrupt: Interrupt,
    window: Option<OpenWindow>,
    modifiers: ModifiersState,
    pointing: Pointing,
    failure: Result<()>,
}

impl App {
    pub fn new(explorer: Rc<SharedExplorer>, renderer: Renderer, interrupt: Interrupt) -> Self {
        Self {
            explorer,
            renderer,
            interrupt,
            window: None,
            modifiers: ModifiersState::default(),
            pointing: Pointing::default(),
            failure: Ok(()),
        }
    }

    /// Returns the error that ended the loop, if there was one.
    pub fn finish(self) -> Result<()> {
        // The window is still open only after a panic. Closing it then could cause another panic.
        std::mem::forget(self.window);
        self.failure
    }

    fn give(&mut self, input: Input) {
        self.explorer.get().input(input);
    }

    fn key(&mut self, event: &KeyEvent) {
        let Some(stroke) = keys::stroke(event, self.modifiers) else { return };
        let is_down = event.state.is_pressed();
        if is_down && keys::is_for_the_desktop(self.modifiers) {
            return;
        }
        if let (Key::Arrow(direction), false) = (stroke.key, stroke.repeat) {
            self.give(Input::Arrow(direction, is_down && stroke.is_plain()));
        }
        if is_down {
            self.give(Input::Key(stroke));
        }
    }

    /// What a mouse event means for the cells and the panels.
    fn pointer(&mut self, event: &WindowEvent) -> Option<Input> {
        let window = self.window.as_ref()?;
        let mut explorer = self.explorer.get();
        let position = self.pointing.position;
        let pixel = Cell::new(position.x.floor() as i64, position.y.floor() as i64);
        let context = PointerContext {
            spot: Spot::of(pixel, window.layout?.view(explorer.camera())),
            is_free: !window.chrome.covers(position),
            has_shift: self.modifiers.shift_key(),
            density: window.density(),
        };
        let pointer = self.pointing.translate(event, context)?;
        let is_covered = explorer.dialog().is_some() || explorer.menu().is_some();
        let is_ignored = is_covered && matches!(pointer, Pointer::Move(_));
        let is_near = context.is_free && !matches!(pointer, Pointer::Leave);
        explorer.hover(window.places.topic_at(pixel).filter(|_| is_near));
        (!is_ignored).then(|| window.places.input(pointer, pixel))
    }

    fn redraw(&mut self) -> Result<()> {
        let Some(window) = &mut self.window else { return Ok(()) };
        for input in window.redraw(&self.explorer)? {
            self.give(input);
        }
        Ok(())
    }

    fn stop_on_failure(&mut self, outcome: Result<()>, event_loop: &ActiveEventLoop) {
        if outcome.is_err() {
            self.failure = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let outcome = OpenWindow::new(event_loop, &self.explorer, self.renderer)
                .map(|window| self.window = Some(window));
            self.stop_on_failure(outcome, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &mut self.window else { return };
        if let WindowEvent::CursorMoved { position, .. } = event {
            self.pointing.position = position;
        }
        if self.pointing.is_echo(&event) {
            return;
        }
        window.notice(&event, self.pointing.position);
        match event {
            WindowEvent::CloseRequested => self.give(Input::Command(Command::Quit)),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let outcome = self.redraw();
                self.stop_on_failure(outcome, event_loop);
            }
            WindowEvent::Resized(size) => window.resize(size, &self.explorer),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::Ime(Ime::Commit(text)) => self.give(Input::Text(text.into())),
            WindowEvent::Focused(has_focus) => {
                self.pointing.set_focus(has_focus);
                for arrow in Direction::ALL {
                    self.give(Input::Arrow(arrow, false));
                }
            }
            WindowEvent::DroppedFile(path) => {
                self.give(Input::Command(Command::File(File::Open(path))))
            }
            event => {
                if let Some(input) = self.pointer(&event) {
                    self.give(input);
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.explorer.get().tick();
        if self.explorer.get().is_over() || self.interrupt.is_requested() {
            return event_loop.exit();
        }
        let Some(window) = &mut self.window else { return };
        let window_deadline = window.update(&self.explorer);
        let deadline = self.explorer.get().deadline();
        let deadline = window_deadline.map_or(deadline, |other| other.min(deadline));
        event_loop.set_control_flow(ControlFlow::WaitUntil(deadline));
    }

    /// After the system's own Quit, macOS ends the program as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.explorer.close();
        self.window = None;
    }
}
