//! In place of `x11.rs`, on a system that has no X11. There is never an [`XServer`].

use anyhow::{Result, bail};
use winit::window::{Window, WindowAttributes};

use super::{NO_GRAB, Request, Screenshot};

pub enum XServer {}

impl XServer {
    pub fn connect() -> Result<Self> {
        bail!(NO_GRAB)
    }

    pub fn covering(attributes: WindowAttributes) -> WindowAttributes {
        attributes
    }

    pub fn end_the_other(&self, _: impl FnOnce()) -> Result<bool> {
        match *self {}
    }

    pub fn listen(&self, _: impl Fn(Request) -> bool) -> Result<()> {
        match *self {}
    }

    pub fn shot(&self) -> Result<Screenshot> {
        match *self {}
    }

    pub fn take_focus(&mut self, _: &Window) -> bool {
        match *self {}
    }

    pub fn restore_focus(&mut self) {
        match *self {}
    }
}
