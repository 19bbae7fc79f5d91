//! egui, which draws the menus and the dialogs into the same buffer as the cells.
//!
//! egui gets only mouse events. Keys go to the explorer, as they do in a terminal.

use egui::{ClippedPrimitive, Context, Rect, TexturesDelta, ViewportId, pos2};
use egui_software_backend::{BufferMutRef, ColorFieldOrder, EguiSoftwareRender};
use winit::dpi::PhysicalPosition;
use winit::event::WindowEvent;
use winit::window::Window;

use super::{dialogs, menus, tabs, theme};
use crate::desktop::ending::SharedExplorer;
use crate::explorer::shared::palette::Palette;
use crate::explorer::ui::Input;

pub struct Chrome {
    context: Context,
    state: egui_winit::State,
    renderer: EguiSoftwareRender,
    shapes: Vec<ClippedPrimitive>,
    textures: TexturesDelta,
    palette: Option<Palette>,
    /// The height of the menu bar and the tabs, in pixels.
    inset: i64,
    /// The pixels of the button that stands in for a hidden menu bar.
    opener: Rect,
    /// Whether a menu or a dialog is open, and so takes every mouse event.
    is_open: bool,
    was_hovered: bool,
    needs_frame: bool,
}

impl Chrome {
    pub fn new(window: &Window) -> Self {
        let context = Context::default();
        let density = Some(window.scale_factor() as f32);
        Self {
            state: egui_winit::State::new(
                context.clone(),
                ViewportId::ROOT,
                window,
                density,
                None,
                None,
            ),
            context,
            renderer: EguiSoftwareRender::new(ColorFieldOrder::Bgra),
            shapes: Vec::new(),
            textures: TexturesDelta::default(),
            palette: None,
            inset: 0,
            opener: Rect::NOTHING,
            is_open: false,
            was_hovered: false,
            needs_frame: false,
        }
    }

    pub fn inset(&self) -> i64 {
        self.inset
    }

    pub fn covers(&self, pointer: PhysicalPosition<f64>) -> bool {
        let is_on_opener = self.opener.contains(pos2(pointer.x as f32, pointer.y as f32));
        self.is_open || pointer.y < self.inset as f64 || is_on_opener
    }

    /// Whether egui has asked for another frame, as it does during an animation.
    pub fn needs_frame(&self) -> bool {
        self.needs_frame
    }

    /// Passes on a mouse event, and returns whether a new frame is needed.
    pub fn notice(
        &mut self,
        window: &Window,
        event: &WindowEvent,
        pointer: PhysicalPosition<f64>,
    ) -> bool {
        use WindowEvent::*;
        if !matches!(
            event,
            CursorMoved { .. } | CursorLeft { .. } | MouseInput { .. } | MouseWheel { .. }
        ) {
            return false;
        }
        let is_hovered = self.covers(pointer);
        let matters = self.was_hovered || is_hovered || matches!(event, MouseInput { .. });
        self.was_hovered = is_hovered;
        matters && self.state.on_window_event(window, event).repaint
    }

    /// Lays out the next frame, and returns what was clicked.
    pub fn run(&mut self, window: &Window, explorer: &SharedExplorer) -> Vec<Input> {
        let events = self.state.take_egui_input(window);
        let explorer = &*explorer.get();
        let palette = explorer.settings().palette();
        if self.palette != Some(palette) {
            self.palette = Some(palette);
            theme::apply(&self.context, &palette);
        }
        let mut inputs = Vec::new();
        let (mut bar, mut opener) = (0.0, Rect::NOTHING);
        let output = self.context.run(events, |context| {
            if explorer.settings().menu_bar || explorer.menu().is_some() {
                bar = menus::bar(context, explorer, &mut inputs);
            } else {
                opener = menus::opener(context, &mut inputs);
            }
            bar = tabs::strip(context, &explorer.tab_strip(), &palette, &mut inputs).unwrap_or(bar);
            if let Some(dialog) = explorer.dialog() {
                dialogs::show(context, dialog, explorer.keyboard(), &palette, &mut inputs);
            }
        });
        self.inset = (bar * output.pixels_per_point).round() as i64;
        self.opener = opener * output.pixels_per_point;
        self.is_open = explorer.dialog().is_some() || explorer.menu().is_some();
        self.needs_frame =
            output.viewport_output.values().any(|viewport| viewport.repaint_delay.is_zero());
        self.textures.append(output.textures_delta);
        self.shapes = self.context.tessellate(output.shapes, output.pixels_per_point);
        inputs
    }

    pub fn paint(&mut self, pixels: &mut [u32], width: usize) {
        let height = pixels.len() / width;
        let mut buffer = BufferMutRef::new(bytemuck::cast_slice_mut(pixels), width, height);
        let textures = std::mem::take(&mut self.textures);
        self.renderer.render(&mut buffer, &self.shapes, &textures, self.context.pixels_per_point());
    }
}
