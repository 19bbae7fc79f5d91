//! An open window: drawing its frames and updating its title.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::explorer::command::Errand;
use anyhow::{Context, Result};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::chrome::Chrome;
use super::display;
use super::presenter::Presenter;
use crate::desktop::ending::SharedExplorer;
use crate::desktop::renderer::Renderer;
use crate::draw::canvas::Canvas;
use crate::draw::{self, Layout, Places};
use crate::explorer::tab::document::MIN_FRAME;
use crate::explorer::ui::Input;

/// Room for 96×48 cells of twelve points, with the menu, the header and the hint line.
pub const DEFAULT_SIZE: [u32; 2] = [1180, 680];

/// A desktop repaints its bars for every new title, so a run does not change it every frame.
const TITLE_INTERVAL: Duration = Duration::from_millis(100);

/// Space left free for the window's border and the desktop's panels, which winit cannot measure.
const SURROUND: LogicalSize<u32> = LogicalSize::new(16, 80);

pub struct OpenWindow {
    presenter: Presenter,
    pub chrome: Chrome,
    window: Arc<Window>,
    size: PhysicalSize<u32>,
    /// The layout and the places of the last frame.
    pub layout: Option<Layout>,
    pub places: Places,
    was_maximised: bool,
    is_stale: bool,
    next_frame: Instant,
    title: String,
    next_title: Instant,
    takes_text: bool,
}

impl OpenWindow {
    pub fn new(
        event_loop: &ActiveEventLoop,
        explorer: &SharedExplorer,
        renderer: Renderer,
    ) -> Result<Self> {
        let [mut width, mut height] = explorer.get().settings().window.unwrap_or(DEFAULT_SIZE);
        // Wayland has no primary monitor.
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        if let Some(monitor) = monitor.filter(|monitor| monitor.size().height > 1) {
            let screen: LogicalSize<u32> = monitor.size().to_logical(monitor.scale_factor());
            width = width.min(screen.width.saturating_sub(SURROUND.width)).max(1);
            height = height.min(screen.height.saturating_sub(SURROUND.height)).max(1);
        }
        let title = explorer.get().status().title();
        let attributes =
            display::attributes(&title).with_inner_size(LogicalSize::new(width, height));
        let window =
            Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        Ok(Self {
            presenter: Presenter::new(window.clone(), renderer)?,
            chrome: Chrome::new(&window),
            size: window.inner_size(),
            // A window that opens maximised, as on a tiling desktop, still starts with the 96×48 frame.
            was_maximised: is_maximised(&window),
            window,
            layout: None,
            places: Places::default(),
            is_stale: true,
            next_frame: Instant::now(),
            title,
            next_title: Instant::now(),
            takes_text: false,
        })
    }

    /// Passes a mouse event on to the menus and dialogs.
    pub fn notice(&mut self, event: &WindowEvent, pointer: PhysicalPosition<f64>) {
        self.is_stale |= self.chrome.notice(&self.window, event, pointer);
    }

    /// Pixels per point.
    pub fn density(&self) -> f64 {
        self.window.scale_factor()
    }

    /// The next launch uses the new size, unless the window is maximised or has no area.
    pub fn resize(&mut self, size: PhysicalSize<u32>, explorer: &SharedExplorer) {
        self.size = size;
        self.is_stale = true;
        let is_maximised = is_maximised(&self.window);
        if is_maximised && !self.was_maximised {
            explorer.get().fill_room();
        } else if !is_maximised && size.width > 0 && size.height > 0 {
            explorer.get().set_window_size(size.to_logical::<u32>(self.density()).into());
        }
        self.was_maximised = is_maximised;
    }

    /// Draws a frame, and returns what was clicked in its menus and dialogs.
    pub fn redraw(&mut self, explorer: &SharedExplorer) -> Result<Vec<Input>> {
        self.next_frame = Instant::now() + MIN_FRAME;
        let inputs = self.chrome.run(&self.window, explorer);
        self.is_stale = self.chrome.needs_frame() || !inputs.is_empty();
        let size = (self.size.width as usize, self.size.height as usize);
        let layout = Layout::new(size, self.chrome.inset(), self.window.scale_factor());
        if self.layout != Some(layout) {
            self.layout = Some(layout);
            explorer.get().set_room(layout.room());
        }
        let scene = explorer.get().scene();
        // On Wayland, presenting would otherwise wait for a hidden window to be shown.
        self.window.pre_present_notify();
        self.presenter.present(self.size, |pixels, width| {
            self.places =
                draw::frame(&mut Canvas::new(pixels, width), &scene, &explorer.get(), &layout);
            self.chrome.paint(pixels, width);
        })?;
        Ok(inputs)
    }

    /// Asks for a frame and changes the title, if they are due. Returns the time at which one of
    /// them is next due.
    pub fn update(&mut self, explorer: &SharedExplorer) -> Option<Instant> {
        let now = Instant::now();
        let title = explorer.get().status().title();
        let is_running = explorer.get().is_running();
        if title != self.title && (now >= self.next_title || !is_running) {
            self.window.set_title(&title);
            self.title.clone_from(&title);
            self.next_title = now + TITLE_INTERVAL;
        }
        // macOS composes dead keys only through its input method, which would swallow the cell keys.
        let takes_text = cfg!(target_os = "macos") && explorer.get().dialog().is_some();
        if takes_text != self.takes_text {
            self.takes_text = takes_text;
            self.window.set_ime_allowed(takes_text);
        }
        let errand = explorer.get().take_errand();
        if errand == Some(Errand::FullScreen) {
            let is_windowed = self.window.fullscreen().is_none();
            self.window.set_fullscreen(is_windowed.then_some(Fullscreen::Borderless(None)));
        }
        self.is_stale |= explorer.get().take_stale();
        if self.is_stale && now >= self.next_frame {
            self.window.request_redraw();
        }
        let frame = (self.is_stale && self.next_frame > now).then_some(self.next_frame);
        let retitle = (title != self.title).then_some(self.next_title);
        frame.into_iter().chain(retitle).min()
    }
}

fn is_maximised(window: &Window) -> bool {
    window.is_maximized() || window.fullscreen().is_some()
}
