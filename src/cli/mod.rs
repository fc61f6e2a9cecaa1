//! The `mazeway` command.
