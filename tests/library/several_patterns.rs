//! Tests of several_patterns.
