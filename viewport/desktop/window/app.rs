//! The event loop: winit's events go in to the explorer, and frames come out.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::ModifiersState;
use winit::window::{Window, WindowId};

use super::chrome::Chrome;
use super::{DEFAULT_SIZE, Presenter, Renderer, display, keys};
use crate::desktop::clipboard::Clipboard;
use crate::desktop::interrupt::Interrupt;
use crate::draw::canvas::Canvas;
use crate::draw::{self, Layout};
use crate::explorer::actions::File;
use crate::explorer::input::{Button, Direction, Input, Key, Pointer, Spot};
use crate::explorer::time::FRAME;
use crate::explorer::{Command, Effect, Explorer};

/// A desktop repaints its bars for every new title, so a run does not change it every frame.
const TITLE_INTERVAL: Duration = Duration::from_millis(100);
/// The pixels of a touchpad's scroll that count as one notch of a wheel.
const NOTCH: f64 = 60.0;

pub struct App {
    explorer: Explorer,
    renderer: Renderer,
    interrupt: Interrupt,
    clipboard: Clipboard,
    stage: Option<Stage>,
    modifiers: ModifiersState,
    pointer: PhysicalPosition<f64>,
    notches: f64,
    failure: Result<()>,
}

/// The window, once there is one.
struct Stage {
    presenter: Presenter,
    chrome: Chrome,
    window: Arc<Window>,
    size: PhysicalSize<u32>,
    layout: Option<Layout>,
    is_stale: bool,
    next_frame: Instant,
    title: String,
    next_title: Instant,
}

impl App {
    pub fn new(explorer: Explorer, renderer: Renderer, interrupt: Interrupt) -> Self {
        let (clipboard, stage, modifiers, pointer) = Default::default();
        Self {
            explorer,
            renderer,
            interrupt,
            clipboard,
            stage,
            modifiers,
            pointer,
            notches: 0.0,
            failure: Ok(()),
        }
    }

    pub fn finish(self) -> (Explorer, Result<()>) {
        (self.explorer, self.failure)
    }

    fn open(&self, event_loop: &ActiveEventLoop) -> Result<Stage> {
        let [mut width, mut height] = self.explorer.settings().window.unwrap_or(DEFAULT_SIZE);
        if let Some(monitor) =
            event_loop.primary_monitor().filter(|monitor| monitor.size().height > 1)
        {
            let screen: LogicalSize<u32> = monitor.size().to_logical(monitor.scale_factor());
            (width, height) = (width.min(screen.width), height.min(screen.height));
        }
        let title = self.explorer.title();
        let attributes =
            display::attributes(&title).with_inner_size(LogicalSize::new(width, height));
        let window =
            Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        Ok(Stage {
            presenter: Presenter::new(window.clone(), self.renderer)?,
            chrome: Chrome::new(&window),
            size: window.inner_size(),
            window,
            layout: None,
            is_stale: true,
            next_frame: Instant::now(),
            title,
            next_title: Instant::now(),
        })
    }

    fn give(&mut self, input: Input) {
        self.explorer.input(input, Instant::now());
        self.carry_out_effects();
    }

    fn carry_out_effects(&mut self) {
        for effect in self.explorer.take_effects() {
            match effect {
                Effect::Copy(text) => _ = self.clipboard.set(&text),
                Effect::FetchClipboard => {
                    let text = self.clipboard.get();
                    self.give(Input::Paste(text));
                }
            }
        }
    }

    fn key(&mut self, event: &KeyEvent) {
        let Some(stroke) = keys::stroke(event, self.modifiers) else { return };
        let is_down = event.state.is_pressed();
        if is_down
            && self.stage.as_mut().is_some_and(|stage| stage.chrome.close_menus())
            && stroke.key == Key::Esc
        {
            return;
        }
        if let (Key::Arrow(direction), false) = (stroke.key, stroke.repeat) {
            self.give(Input::Arrow(direction, is_down && stroke.is_plain()));
        }
        if is_down {
            self.give(Input::Key(stroke));
        }
    }

    fn spot(&self) -> Option<Spot> {
        let layout = self.stage.as_ref()?.layout?;
        Some(layout.lattice(self.explorer.camera()).spot(self.pointer.x, self.pointer.y))
    }

    /// What a mouse event means for the cells.
    fn pointer(&mut self, event: &WindowEvent) -> Option<Pointer> {
        let (spot, is_free) = (self.spot()?, !self.stage.as_ref()?.chrome.covers(self.pointer));
        match *event {
            WindowEvent::CursorMoved { .. } => {
                self.explorer.dialog().is_none().then_some(Pointer::Move(spot))
            }
            WindowEvent::MouseInput { state, .. } if !state.is_pressed() => Some(Pointer::Release),
            WindowEvent::MouseInput { button, .. } if is_free => match button {
                MouseButton::Left if self.modifiers.shift_key() => {
                    Some(Pointer::Press(spot, Button::ShiftLeft))
                }
                MouseButton::Left => Some(Pointer::Press(spot, Button::Left)),
                MouseButton::Right | MouseButton::Middle => {
                    Some(Pointer::Press(spot, Button::Other))
                }
                _ => None,
            },
            WindowEvent::MouseWheel { delta, .. } if is_free => {
                self.notches += match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / NOTCH,
                };
                let whole = self.notches as i32;
                self.notches = self.notches.fract();
                (whole != 0).then_some(Pointer::Wheel(spot, whole))
            }
            _ => None,
        }
    }

    fn redraw(&mut self) -> Result<()> {
        let Some(stage) = &mut self.stage else { return Ok(()) };
        stage.next_frame = Instant::now() + FRAME.mul_f32(0.9);
        let inputs = stage.chrome.run(&stage.window, &self.explorer);
        stage.is_stale = stage.chrome.is_restless() || !inputs.is_empty();
        let size = (stage.size.width as usize, stage.size.height as usize);
        let layout = Layout::new(size, stage.chrome.inset(), stage.window.scale_factor());
        if stage.layout.replace(layout) != Some(layout) {
            self.explorer.set_room(layout.room());
        }
        stage.presenter.present(stage.size, |pixels, width| {
            draw::frame(&mut Canvas::new(pixels, width), &self.explorer, &layout);
            stage.chrome.paint(pixels, width);
        })?;
        inputs.into_iter().for_each(|input| self.give(input));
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
        if self.stage.is_none() {
            let outcome = self.open(event_loop).map(|stage| self.stage = Some(stage));
            self.stop_on_failure(outcome, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(stage) = &mut self.stage else { return };
        if let WindowEvent::CursorMoved { position, .. } = event {
            self.pointer = position;
        }
        stage.is_stale |= stage.chrome.notice(&stage.window, &event, self.pointer);
        match event {
            WindowEvent::CloseRequested => self.give(Input::Command(Command::Quit)),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let outcome = self.redraw();
                self.stop_on_failure(outcome, event_loop);
            }
            WindowEvent::Resized(size) => {
                (stage.size, stage.is_stale) = (size, true);
                let LogicalSize { width, height } =
                    size.to_logical::<u32>(stage.window.scale_factor());
                self.explorer.set_window_size([width, height]);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::Focused(false) => {
                Direction::ALL.into_iter().for_each(|arrow| self.give(Input::Arrow(arrow, false)))
            }
            WindowEvent::DroppedFile(path) => {
                self.give(Input::Command(Command::File(File::Open(path))))
            }
            event => self
                .pointer(&event)
                .into_iter()
                .for_each(|pointer| self.give(Input::Pointer(pointer))),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        self.explorer.tick(now);
        self.carry_out_effects();
        if self.explorer.is_over() || self.interrupt.is_requested() {
            return event_loop.exit();
        }
        let Some(stage) = &mut self.stage else { return };
        let title = self.explorer.title();
        if title != stage.title && (now >= stage.next_title || !self.explorer.is_running()) {
            stage.window.set_title(&title);
            (stage.title, stage.next_title) = (title.clone(), now + TITLE_INTERVAL);
        }
        stage.is_stale |= self.explorer.take_stale();
        if stage.is_stale && now >= stage.next_frame {
            stage.window.request_redraw();
        }
        let frame = Some(stage.next_frame).filter(|&due| stage.is_stale && due > now);
        let retitle = (title != stage.title).then_some(stage.next_title);
        let deadline =
            [frame, retitle].into_iter().flatten().fold(self.explorer.deadline(), Instant::min);
        event_loop.set_control_flow(ControlFlow::WaitUntil(deadline));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.stage = None;
    }
}
