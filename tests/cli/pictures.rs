//! Picture files of every kind.
