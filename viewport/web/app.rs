//! The page's events go in to the explorer, and frames come out.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Context, Error, Result, anyhow};
use coordlife::format::{Loaded, ReadOptions};
use coordlife::{Cell, Options, Pattern};

use super::bridge::{self, Message};
use super::event::{Action, Event, Size, Start, Stored};
use super::files::{self, KEPT};
use super::host::BrowserHost;
use super::keys::KeyEvent;
use super::reload::{Reload, Viewpoint};
use super::state::{State, buttons};
use crate::clock::Instant;
use crate::draw::canvas::Canvas;
use crate::draw::{self, Layout, Places};
use crate::explorer::command::{Command, Errand, Tabs, Tool};
use crate::explorer::filing::File;
use crate::explorer::shared::host::IS_EMBEDDED;
use crate::explorer::shared::touch::IS_TOUCH;
use crate::explorer::tab::document::Time;
use crate::explorer::tab::navigation::{Camera, Direction, Spot};
use crate::explorer::ui::dialog::Click;
use crate::explorer::ui::keymap::{self, MENUS};
use crate::explorer::ui::{Button, Input, Key, OpenMenu, Pointer};
use crate::explorer::{Explorer, GivenPattern, Launch};
use coordlife::save::Exporter;
use coordlife::source::Link;

/// The next frame can be on its way while the page shows one.
const MAX_UNSHOWN: u32 = 2;

pub struct App {
    pub host: Arc<BrowserHost>,
    explorer: Explorer,
    size: Size,
    pixels: Vec<u32>,
    places: Places,
    drawn_camera: Option<Camera>,
    state: State,
    /// Nothing is shown until the tab's work has been restored.
    reload: Option<Reload>,
    /// The files that the user has picked or dropped, until they have been read.
    picked: Vec<PathBuf>,
    is_stale: bool,
    /// The frames that have been sent, and not yet shown.
    unshown: u32,
    /// How many of the user's events have come, so that the page can tell if a frame is behind them.
    events: u64,
}

impl Size {
    fn layout(self, panels: (bool, bool)) -> Layout {
        Layout::without_words(
            (self.width, self.height),
            self.density,
            self.is_small.then_some(panels),
        )
    }
}

/// What the page was opened for, if anything.
fn first_pattern(start: &Start, reading: &ReadOptions) -> Option<Result<Vec<Loaded>>> {
    if let Some(link) = Link::parse(&start.link) {
        return Some(link.open(reading).map(|only| vec![only]).map_err(Into::into));
    }
    let text = start.text.trim();

    (!text.is_empty())
        .then(|| coordlife::source::all_from_text(text, reading).context("the pattern"))
}

impl App {
    pub fn new(start: Start, bytes: &[u8]) -> Result<Self> {
        IS_EMBEDDED.store(start.is_embedded, Ordering::Relaxed);
        IS_TOUCH.set(start.is_touch);
        let host = Arc::new(BrowserHost::new(start.address.clone(), start.cores));
        let reading = ReadOptions { max_memory: start.max_memory, ..ReadOptions::default() };
        let opened = first_pattern(&start, &reading);
        files::update(&host.files, start.stored, bytes)?;
        let given =
            |pattern| GivenPattern { pattern, source: start.link.clone().into(), is_whole: false };
        let (patterns, problem) = match opened {
            None => (Vec::new(), None),
            Some(Ok(all)) => {
                let warning = all.iter().find_map(|loaded| loaded.warnings.first().cloned());
                (
                    all.into_iter().map(|loaded| given(loaded.pattern)).collect(),
                    warning.map(Error::msg),
                )
            }
            Some(Err(error)) => (
                Vec::from_iter(start.work.is_none().then(Pattern::default).map(given)),
                Some(error),
            ),
        };
        let work = start.work.filter(|_| patterns.is_empty());
        let running = Options {
            threads: Some(1),
            max_memory: start.max_memory,
            engine: start.engine.parse()?,
            ..Options::default()
        };
        let launch = Launch {
            patterns,
            reading,
            exporter: Exporter { picture: Default::default(), running },
            output: None,
            seed: start.seed,
        };
        let mut explorer =
            Explorer::new(launch, start.size.layout((false, false)).room(), host.clone())?;
        if start.is_touch {
            explorer.set_tool(Tool::Pan);
        }
        let mut reload = None;
        if let Some(work) = work {
            reload = Some(Reload::start(work, problem, &mut explorer, &host.files.backing));
        } else if let Some(problem) = problem {
            explorer.complain(problem);
        } else if start.is_running {
            explorer.input(Input::Command(Time::Go.into()));
        }
        Ok(Self {
            host,
            explorer,
            size: start.size,
            pixels: Vec::new(),
            places: Places::default(),
            drawn_camera: None,
            state: State::default(),
            reload,
            picked: Vec::new(),
            is_stale: true,
            unshown: 0,
            events: 0,
        })
    }

    pub fn obey(&mut self, event: Event, bytes: &[u8]) {
        self.host.unpark();
        match event {
            Event::Shown => return self.unshown = self.unshown.saturating_sub(1),
            Event::Report { helper } => return self.host.helpers.deliver(helper, bytes),
            _ => {}
        }
        self.events += 1;
        self.is_stale |= !matches!(event, Event::Pointer { .. });
        if let Some(input) = self.translate(event, bytes) {
            self.explorer.input(input);
        }
    }

    fn translate(&mut self, event: Event, bytes: &[u8]) -> Option<Input> {
        let command = |command: &Command| Input::Command(command.clone());
        Some(match event {
            Event::Shown | Event::Report { .. } => return None,
            Event::Resize(size) => {
                self.size = size;
                self.lay_out();
                return None;
            }
            Event::Blur => {
                for arrow in Direction::ALL {
                    self.explorer.input(Input::Arrow(arrow, false));
                }
                return None;
            }
            Event::Problem { text } => {
                // A job that has just ended, such as a copy, would otherwise have the last word.
                self.explorer.tick();
                self.explorer.complain(anyhow!(text));
                return None;
            }
            Event::Stored(stored) => {
                self.take_stored(stored, bytes);
                return None;
            }
            Event::Key(event) => self.key(&event)?,
            Event::Text { text } => Input::Text(text.into()),
            Event::Pointer { action, x, y } => self.pointer(action, Cell::new(x, y)),
            Event::Zoom { notches, x, y } => {
                Input::Pointer(Pointer::Wheel(self.spot(Cell::new(x, y)), notches))
            }
            Event::Slide { notches } => Input::Pointer(Pointer::Slide(notches)),
            Event::Menu { menu } => Input::Menu(
                menu.filter(|&menu| menu < MENUS.len()).map(|menu| OpenMenu { menu, row: None }),
            ),
            Event::MenuRow { menu, row } => command(&MENUS.get(menu)?.rows().get(row)?.0.command),
            // The buttons may have changed since the page showed this one.
            Event::Button { label, repeats: 0 } => command(
                &buttons(&self.explorer, self.size).iter().find(|it| it.label == label)?.command,
            ),
            Event::Stop => command(&Command::Cancel),
            Event::Remove => Input::Dialog(Click::Remove),
            // The rewind must stop when the button is let go, so its steps do not pile up.
            Event::Button { .. } if self.explorer.is_busy() => return None,
            Event::Button { repeats, .. } => command(&keymap::rewind(repeats)),
            Event::Field { field } => Input::Dialog(Click::Field(field)),
            Event::FieldText { field, text } => Input::Field(field, text.into()),
            Event::Option { field, option } => Input::Dialog(Click::Option { field, option }),
            Event::Row { row } => Input::Dialog(Click::Row(row)),
            Event::Accept => Input::Dialog(Click::Accept),
            Event::Second => Input::Dialog(Click::Second),
            Event::Page { pages } => Input::Dialog(Click::Page(pages.signum())),
            Event::Topic { topic, is_click } => {
                self.explorer.hover(topic);
                command(&topic.filter(|_| is_click)?.command()?)
            }
            Event::Tab { place, closes: true } => command(&Tabs::Close(Some(place)).into()),
            Event::Tab { place, .. } => command(&Tabs::Show(place).into()),
            Event::NewTab => command(&Tabs::New.into()),
            Event::OpenText { text } => command(&File::OpenText(text.into()).into()),
            Event::Cancel => Input::Dialog(Click::Cancel),
            Event::File { name } => self.file(&name, bytes)?,
            Event::Link { link } => {
                Link::parse(&link)?;
                Input::Command(File::Open(link.into()).into())
            }
        })
    }

    fn take_stored(&mut self, stored: Stored, bytes: &[u8]) {
        // Recovery files and hauls have folders of their own, and are read when they are needed.
        let is_read_at_start =
            stored.files.iter().any(|file| file.path.parent() == Some(Path::new(KEPT)));
        match files::update(&self.host.files, stored, bytes) {
            Ok(()) if is_read_at_start => self.explorer.reread_stored_files(),
            Ok(()) => {}
            Err(error) => self.explorer.complain(error),
        }
    }

    fn key(&mut self, event: &KeyEvent) -> Option<Input> {
        let stroke = event.stroke()?;
        if let (Key::Arrow(direction), false) = (stroke.key, stroke.repeat) {
            self.explorer.input(Input::Arrow(direction, event.is_down && stroke.is_plain()));
        }
        event.is_down.then_some(Input::Key(stroke))
    }

    fn spot(&self, pixel: Cell) -> Spot {
        Spot::of(pixel, self.layout().view(self.explorer.camera()))
    }

    fn layout(&self) -> Layout {
        self.size.layout(self.explorer.panels())
    }

    /// The view's room changes with the canvas, and on a small screen with the panels.
    fn lay_out(&mut self) {
        let room = self.layout().room();
        if room != self.explorer.camera().room() {
            self.explorer.set_room(room);
        }
    }

    fn pointer(&mut self, action: Action, pixel: Cell) -> Input {
        let spot = self.spot(pixel);
        let pans = self.explorer.is_on(&Tool::Pan.into());
        let pointer = match action {
            // A finger cannot hover, so it moves a floating pattern, and a button puts that down.
            Action::Tap | Action::Finger if self.explorer.is_placing() => Pointer::Move(spot),
            Action::Tap if pans => Pointer::Press(spot, Button::Tap),
            Action::Finger if pans => Pointer::Press(spot, Button::Other),
            Action::Left | Action::Tap | Action::Finger => Pointer::Press(spot, Button::Left),
            Action::ShiftLeft => Pointer::Press(spot, Button::ShiftLeft),
            Action::Other => Pointer::Press(spot, Button::Other),
            Action::Move => Pointer::Move(spot),
            Action::Release => Pointer::Release,
            Action::Leave => Pointer::Leave,
        };
        let topic =
            self.places.topic_at(pixel).filter(|_| matches!(action, Action::Move | Action::Tap));
        self.explorer.hover(topic);
        self.places.input(pointer, pixel)
    }

    /// It answers the dialog that is asking for a file, or else is opened. A page has no folder to put
    /// settings in, so this is also how they arrive.
    fn file(&mut self, name: &str, bytes: &[u8]) -> Option<Input> {
        if name == "settings.toml" {
            self.explorer.adopt_settings(bytes);
            return None;
        }
        let path = PathBuf::from(Path::new(name).file_name()?);
        if let Err(error) = self.host.files.add(&path, bytes, bridge::date()) {
            self.explorer.complain(error);
            return None;
        }
        self.picked.push(path.clone());
        if !self.explorer.dialog().is_some_and(|dialog| dialog.reads_a_file()) {
            return Some(Input::Command(File::Open(path).into()));
        }
        self.explorer.input(Input::Field(0, path.to_str()?.into()));
        Some(Input::Dialog(Click::Accept))
    }

    /// Returns when it is next due.
    pub fn tick(&mut self) -> Instant {
        self.explorer.back_up_soon_if_held();
        self.explorer.tick();
        if !self.explorer.is_reading() {
            for path in self.picked.drain(..) {
                self.host.files.forget(&path);
            }
            if let Some(reload) = self.reload.take() {
                reload.finish(&mut self.explorer);
            }
        }
        match self.explorer.take_errand() {
            Some(Errand::FullScreen) => bridge::send(&Message::FullScreen, &[]),
            Some(Errand::OpenClipboard) => bridge::send(&Message::OpenClipboard, &[]),
            None => {}
        }
        self.is_stale |= self.explorer.take_stale();
        if self.reload.is_none() {
            let draws = self.is_stale && self.unshown < MAX_UNSHOWN;
            if files::take_has_changed() || draws {
                self.commit();
            }
            if draws {
                self.draw();
            }
        }
        self.explorer.deadline()
    }

    fn commit(&self) {
        let path = self.explorer.recovery_file().and_then(Path::to_str);
        let viewpoint = &Viewpoint::of(&self.explorer).to_json();
        let document = self.explorer.document_id().0;
        bridge::send(&Message::Commit { path, document, viewpoint }, &[]);
    }

    fn draw(&mut self) {
        let Size { width, height, .. } = self.size;
        self.pixels.resize(width * height, 0);
        self.lay_out();
        let camera = *self.explorer.camera();
        if self.drawn_camera.replace(camera).is_some_and(|before| before != camera) {
            self.host.note_view_moved();
        }
        let (scene, layout) = (self.explorer.scene(), self.layout());
        let canvas = &mut Canvas::new(&mut self.pixels, width);
        self.places = draw::frame(canvas, &scene, &self.explorer, &layout);
        for pixel in &mut self.pixels {
            // From 0RGB in a word to RGBA in memory.
            *pixel = (*pixel << 8 | 0xFF).to_be();
        }
        let changes = self.state.changes(&self.explorer, self.size, self.events);
        bridge::send(
            &Message::Frame { width, height, changes },
            bytemuck::cast_slice(&self.pixels),
        );
        self.is_stale = false;
        self.unshown += 1;
    }
}
