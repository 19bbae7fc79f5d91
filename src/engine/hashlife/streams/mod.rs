//! Two streams of ships that pass each other, after Goucher's StreamLife.
//!
//! ```text
//!     -->  -->    --> -->      -->       HashLife sees every way in which the two can lie side by
//!       <-- <--     <--    <--  <--      side, and no two of them are alike.
//! ```
//!
//! So the colony is held as two *layers*: the ships that go backward along one [`Axis`], and all the
//! rest. Where each layer of a square only glides, in lanes that the other does not come near, each
//! is advanced by itself, and the memo knows both. Anywhere else they are advanced together.
//!
//! Only that test has to be exact. Which layer a cell is in is a guess, and changes only the speed.

mod lanes;
mod layers;
mod policy;

pub(super) use lanes::{Axis, Heading, LaneQuestion, Lanes, Patch, Phases};
pub(super) use policy::StreamPolicy;
