//! Tests of find_periodic.
