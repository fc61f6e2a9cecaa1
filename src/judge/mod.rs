//! Finding the mistake in a contestant's program.
