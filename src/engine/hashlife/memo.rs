//! The memo: the table of the future of each square, which makes HashLife fast.
//!
//! It is keyed by a square's quarters, not by its id, so the overlapping squares that a step looks
//! at never have to be built. A bucket is one cache line, so a look-up is mostly one miss.
//!
//! Threads share it without a lock. A key goes in as soon as it is missed, and its answer when that
//! is known. So a thread can see that another is at work on a square, and do something else first.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::bucket::{ABANDONED, Bucket, Entry, Key, PENDING, SLOTS};
use super::memo_kind::MemoKind;
use crate::store::tree::{Id, Quarters, is_nothing};
use crate::store::zeroed::{Draining, ZeroedArray, home, next_place, prefetch};

/// Where a key is: four times its bucket, and its slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place(u32);

/// A square that is being looked for: its number in a list, and its first bucket.
#[derive(Clone, Copy, Default)]
pub(super) struct Sought {
    pub number: u32,
    home: u32,
}

pub(super) enum Found {
    Answer(Id),
    /// Some thread is working it out.
    Pending(Place),
    /// The caller must [`answer`](SharedMemo::answer) it or [`abandon`](SharedMemo::abandon) it.
    /// `is_new` says whether the claim took a free slot, rather than one that was abandoned.
    Claimed {
        place: Place,
        is_new: bool,
    },
}

#[inline(always)]
fn home_of(buckets: &[Bucket], square: Quarters, kind: MemoKind) -> usize {
    // Every square needs thirteen look-ups, so this is the cheapest hash that spreads ids well.
    let [north, south]: [u64; 2] = bytemuck::cast(square);
    let terms = [
        (north, 0x9E37_79B9_7F4A_7C15),
        (south, 0xD6E8_FEB8_6659_FD93),
        (kind.0.into(), 0x2545_F491_4F6C_DD1D),
    ];
    let hash =
        terms.iter().fold(0u64, |sum, &(word, odd)| sum.wrapping_add(word.wrapping_mul(odd)));
    home(buckets, (hash >> 32) as u32)
}

/// A table that is being emptied. Its memory is freed as it goes.
pub(super) struct Drain(Draining<Bucket>);

impl Drain {
    /// Gives some more entries to `take`. Returns false once there are none left.
    #[inline(always)]
    pub fn some(&mut self, mut take: impl FnMut(Entry)) -> bool {
        let stretch = self.0.next_stretch();
        for bucket in stretch.unwrap_or_default() {
            for entry in bucket.entries() {
                take(entry);
            }
        }
        stretch.is_some()
    }
}

type IsKept = fn(MemoKind) -> bool;

pub(super) struct Memo {
    buckets: ZeroedArray<Bucket>,
    pub len: usize,
    /// The old table, while entries are being moved out of it, and which kinds of entry to keep.
    moving: Option<(Drain, IsKept)>,
}

impl Default for Memo {
    fn default() -> Self {
        Self::with_room(0)
    }
}

impl Memo {
    /// The bytes for each entry that there is room for. A quarter of the slots stay free.
    pub const ENTRY_MEMORY: usize = (4 * size_of::<Bucket>()).div_ceil(3 * SLOTS);

    pub fn with_room(entries: usize) -> Self {
        Self { buckets: ZeroedArray::new((4 * entries).div_ceil(3 * SLOTS)), len: 0, moving: None }
    }

    fn room(&self) -> usize {
        self.buckets.len() * SLOTS * 3 / 4
    }

    pub fn bucket_count(&self) -> usize {
        self.buckets.len()
    }

    /// The entries in a range of `buckets`, which may reach past the end. Any range is a fair sample.
    pub fn entries_in(&self, buckets: Range<usize>) -> impl Iterator<Item = Entry> {
        self.buckets.iter().take(buckets.end).skip(buckets.start).flat_map(Bucket::entries)
    }

    pub fn drain(self) -> Drain {
        Drain(self.buckets.drain())
    }

    /// Begins to move to a table with room for that many `entries`. The memo cannot be used until
    /// [`move_some`](Self::move_some) has finished.
    pub fn begin_move(&mut self, entries: usize, is_kept: IsKept) {
        let old = std::mem::replace(self, Self::with_room(entries));
        self.moving = Some((old.drain(), is_kept));
    }

    /// Moves some more entries. Returns false once the move has finished.
    pub fn move_some(&mut self) -> bool {
        let Some((mut old, is_kept)) = self.moving.take() else { return false };
        let has_more = old.some(|entry| {
            if is_kept(entry.kind) {
                self.restore(entry);
            }
        });
        self.moving = has_more.then_some((old, is_kept));
        has_more
    }

    /// Puts entries back, for which there must be room.
    pub fn restore_all(&mut self, entries: &[Entry]) {
        for some in entries.chunks(32) {
            for entry in some {
                prefetch(&self.buckets[home_of(&self.buckets, entry.square, entry.kind)]);
            }
            for &entry in some {
                self.restore(entry);
            }
        }
    }

    #[inline(always)]
    fn restore(&mut self, entry: Entry) {
        let buckets = &*self.buckets;
        let mut at = home_of(buckets, entry.square, entry.kind);
        while !buckets[at].restore(entry) {
            at = next_place(buckets, at);
        }
        self.len += 1;
    }

    /// Lets threads use the memo. They must keep within its free room, and count what they add.
    pub fn share(&self, notes_use: bool, is_alone: bool) -> SharedMemo<'_> {
        let (buckets, len) = (&*self.buckets, self.len);
        SharedMemo { buckets, free_room: self.room() - len, len, notes_use, is_alone }
    }
}

#[derive(Clone, Copy)]
pub(super) struct SharedMemo<'a> {
    buckets: &'a [Bucket],
    /// How many entries could be added when it was shared.
    pub free_room: usize,
    /// How many it had then.
    pub len: usize,
    /// Whether a collection is near enough for it to matter which entries are used.
    notes_use: bool,
    /// Whether only one thread uses it.
    is_alone: bool,
}

impl<'a> SharedMemo<'a> {
    /// Looks for each of `squares` in its first bucket only. What is found goes into `answers`, and
    /// the other squares are listed at the start of `open`. Returns how many those are.
    #[inline]
    pub fn probe(
        self,
        squares: &[Quarters],
        kind: MemoKind,
        answers: &mut Vec<Id>,
        open: &mut Vec<Sought>,
    ) -> usize {
        answers.clear();
        answers.resize(squares.len(), Id::EMPTY);
        if open.len() < squares.len() {
            open.resize(squares.len(), Sought::default());
        }
        // Which squares drop out cannot be predicted, so each is written, and then counted or not.
        let (list, answers) = (&mut open[..squares.len()], &mut answers[..squares.len()]);
        let mut occupied = 0;
        for (number, &square) in squares.iter().enumerate() {
            let sought = self.seek(square, kind, number as u32);
            self.prefetch(sought, 0);
            list[occupied] = sought;
            occupied += usize::from(!is_nothing(square));
        }
        let list = &mut list[..occupied];
        if self.notes_use {
            self.look::<true>(squares, kind, answers, list)
        } else {
            self.look::<false>(squares, kind, answers, list)
        }
    }

    #[inline(always)]
    fn look<const NOTES_USE: bool>(
        self,
        squares: &[Quarters],
        kind: MemoKind,
        answers: &mut [Id],
        list: &mut [Sought],
    ) -> usize {
        let mut missed = 0;
        for i in 0..list.len() {
            let sought = list[i];
            let bucket = &self.buckets[sought.home as usize];
            let (slot, is_there) = bucket.probe(Key::new(squares[sought.number as usize], kind));
            let answer = select_unpredictable(is_there, bucket.answer(slot), PENDING);
            if NOTES_USE {
                bucket.note_use(slot, answer < ABANDONED);
            }
            answers[sought.number as usize] = bytemuck::cast(answer);
            list[missed] = sought;
            missed += usize::from(answer >= ABANDONED);
        }
        missed
    }

    #[inline(always)]
    pub fn seek(self, square: Quarters, kind: MemoKind, number: u32) -> Sought {
        Sought { number, home: home_of(self.buckets, square, kind) as u32 }
    }

    /// Starts to fetch the bucket that lies `full` buckets after a square's first one.
    #[inline(always)]
    pub fn prefetch(self, sought: Sought, full: usize) {
        prefetch(self.buckets.as_ptr().wrapping_add(sought.home as usize + full));
    }

    /// Starts to fetch the buckets that a square may have overflowed into.
    #[inline(always)]
    pub fn prefetch_overflow(self, sought: Sought) {
        let is_full = self.buckets[sought.home as usize].is_full();
        self.prefetch(sought, usize::from(is_full));
        self.prefetch(sought, 2 * usize::from(is_full));
    }

    /// Looks for `square`, and claims it if nobody has.
    #[inline(always)]
    pub fn find_or_claim(self, sought: Sought, square: Quarters, kind: MemoKind) -> Found {
        let key = Key::new(square, kind);
        let mut at = sought.home as usize;
        loop {
            let bucket = &self.buckets[at];
            let place = |slot: usize| Place((4 * at + slot) as u32);
            let free = bucket.len();
            if let (slot, true) = bucket.probe(key) {
                return match bucket.answer(slot) {
                    PENDING => Found::Pending(place(slot)),
                    ABANDONED => {
                        bucket.replace_answer(slot, ABANDONED, PENDING);
                        Found::Claimed { place: place(slot), is_new: false }
                    }
                    answer => {
                        bucket.note_use(slot, self.notes_use);
                        Found::Answer(bytemuck::cast(answer))
                    }
                };
            } else if free == SLOTS {
                at = next_place(self.buckets, at);
            } else if bucket.claim(free, key, self.is_alone) {
                return Found::Claimed { place: place(free), is_new: true };
            }
        }
    }

    #[inline]
    fn locate(self, Place(place): Place) -> (&'a Bucket, usize) {
        (&self.buckets[place as usize / 4], place as usize % 4)
    }

    #[inline]
    pub fn get(self, place: Place) -> Option<Id> {
        let (bucket, slot) = self.locate(place);
        let answer = bucket.answer(slot);
        (answer < ABANDONED).then(|| bytemuck::cast(answer))
    }

    #[inline]
    pub fn answer(self, place: Place, answer: Id) {
        let (bucket, slot) = self.locate(place);
        bucket.set_answer(slot, bytemuck::cast(answer));
    }

    /// Gives up a claim. An answer that has come in the meantime stays.
    pub fn abandon(self, place: Place) {
        let (bucket, slot) = self.locate(place);
        bucket.replace_answer(slot, PENDING, ABANDONED);
    }
}
