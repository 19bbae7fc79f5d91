//! Tests of find_reactions.
