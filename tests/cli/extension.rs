//! `init --extension`.
