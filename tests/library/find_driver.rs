//! Tests of find_driver.
