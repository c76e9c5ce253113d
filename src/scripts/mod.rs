//! The old game's scripts: which ones its page runs, what each one says, and the plugin scripts that they become.
//! Knows nothing of salsa or the disk.

mod extent;
mod mentions;
mod names;
mod page;
mod plugin;
mod rewrite;
mod script;
#[cfg(test)]
mod tests;

pub use mentions::mentions;
pub use names::undefined_names;
pub use page::{Page, ScriptTag, page};
pub use plugin::{GroupLists, plugins, refuse_excess};
pub use script::{Script, file_script};
