//! The fewest edits that make a robot's commands reach the exit.
