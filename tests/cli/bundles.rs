//! Games as asset bundles.
