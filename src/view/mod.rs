//! A result as terminal text, JSON, a PNG or an HTML replay.
