//! Maps of walls: plain text, Moving AI and ROS.
