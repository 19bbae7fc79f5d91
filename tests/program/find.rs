//! `coordlife find`.
