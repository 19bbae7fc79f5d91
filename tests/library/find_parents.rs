//! Tests of find_parents.
