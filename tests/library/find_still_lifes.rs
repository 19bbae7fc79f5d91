//! Tests of find_still_lifes.
