//! `coordlife patterns`.
