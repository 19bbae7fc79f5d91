//! The parts of circuits: where a signal enters and leaves one, and where one works on a stream.
