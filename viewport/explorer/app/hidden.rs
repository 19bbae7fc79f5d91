//! The tabs that are not in front.

use crate::explorer::shared::jobs::TabId;
use crate::explorer::tab::Tab;

#[derive(Default)]
pub struct HiddenTabs {
    /// From left to right, without the one in front.
    pub open: Vec<Tab>,
    /// The place of the one in front among all the open tabs.
    front_place: usize,
    /// Tabs whose unsaved work is not yet in a file.
    pub closed: Vec<Tab>,
    last_id: TabId,
}

impl HiddenTabs {
    /// The open tabs, with the one in front.
    pub fn count(&self) -> usize {
        self.open.len() + 1
    }

    pub fn front_place(&self) -> usize {
        self.front_place
    }

    pub fn next_id(&mut self) -> TabId {
        self.last_id.0 += 1;
        self.last_id
    }

    /// All the open tabs, from left to right.
    pub fn in_order<'a>(&'a self, front: &'a Tab) -> impl Iterator<Item = &'a Tab> {
        let (left, right) = self.open.split_at(self.front_place);
        left.iter().chain([front]).chain(right)
    }

    pub fn in_order_mut<'a>(&'a mut self, front: &'a mut Tab) -> impl Iterator<Item = &'a mut Tab> {
        let (left, right) = self.open.split_at_mut(self.front_place);
        left.iter_mut().chain([front]).chain(right)
    }

    /// The open tabs and the closed ones.
    pub fn all(&self) -> impl Iterator<Item = &Tab> {
        self.open.iter().chain(&self.closed)
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Tab> {
        self.open.iter_mut().chain(&mut self.closed)
    }

    pub fn memory(&self) -> usize {
        self.all().map(|tab| tab.document.memory()).sum()
    }

    /// Hides `front`, and puts the hidden tab at `place` there. Returns the tab that is now hidden.
    pub fn swap(&mut self, front: &mut Tab, place: usize) -> &mut Tab {
        let next = self.open.remove(self.index_of(place));
        let old_place = std::mem::replace(&mut self.front_place, place);
        let index = self.index_of(old_place);
        self.open.insert(index, std::mem::replace(front, next));
        &mut self.open[index]
    }

    /// Moves the hidden tab at `place` to the closed ones, and returns it.
    pub fn close(&mut self, place: usize) -> &mut Tab {
        let tab = self.open.remove(self.index_of(place));
        self.front_place -= usize::from(place < self.front_place);
        self.closed.push(tab);
        self.closed.last_mut().expect("it has just been added")
    }

    fn index_of(&self, place: usize) -> usize {
        place - usize::from(place > self.front_place)
    }
}
