//! Shortest walks and distances.
