//! The old game's page and scripts. Knows nothing of Cocos, salsa or the disk.
