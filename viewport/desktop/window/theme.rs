//! egui in the explorer's colours.

use egui::{
    Color32, Context, CornerRadius, FontId, Margin, Shadow, Stroke, TextStyle, Visuals, vec2,
};

use crate::explorer::shared::palette::{Palette, Rgb};

pub fn colour(rgb: Rgb) -> Color32 {
    let [red, green, blue] = rgb.channels();
    Color32::from_rgb(red, green, blue)
}

pub fn apply(context: &Context, palette: &Palette) {
    let raised = |part| colour(palette.bezel.towards(palette.alive, part));
    let text = colour(palette.text());
    let mut visuals = if palette.is_light() { Visuals::light() } else { Visuals::dark() };
    visuals.panel_fill = raised(0.04);
    visuals.window_fill = raised(0.04);
    visuals.extreme_bg_color = colour(palette.dead);
    visuals.window_stroke = Stroke::new(1.0, raised(0.3));
    visuals.window_shadow = Shadow::NONE;
    visuals.popup_shadow = Shadow::NONE;
    visuals.selection.bg_fill = raised(0.26);
    visuals.selection.stroke = Stroke::new(1.0, text);
    visuals.weak_text_color = Some(colour(palette.quiet));
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, 0.04),
        (&mut widgets.inactive, 0.12),
        (&mut widgets.hovered, 0.18),
        (&mut widgets.open, 0.18),
        (&mut widgets.active, 0.3),
    ];
    for (state, height) in states {
        state.bg_fill = raised(height);
        state.weak_bg_fill = raised(height);
        state.expansion = 0.0;
        state.fg_stroke.color = text;
        state.bg_stroke.color = raised(height + 0.12);
        state.corner_radius = CornerRadius::same(3);
    }
    // Without a border, a box that is not ticked is lost in the background.
    visuals.widgets.inactive.bg_stroke = Stroke::new(1.0, raised(0.45));
    context.all_styles_mut(|style| {
        style.visuals = visuals.clone();
        style.animation_time = 0.0;
        style.scroll_animation = egui::style::ScrollAnimation::none();
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.menu_margin = Margin::same(6);
        style.interaction.selectable_labels = false;
        for (kind, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Heading, 19.0)]
        {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(13.0));
    });
}
