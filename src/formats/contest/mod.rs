//! The text that the judges give: many cases to a file.
