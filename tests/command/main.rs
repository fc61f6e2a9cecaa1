//! The command, run as its users run it.
#![cfg(feature = "cli")]

mod common;
mod contest;
mod conversions;
mod evacuate;
mod faults;
mod folder;
mod hydrology;
mod limits;
mod maps;
mod maps_damaged;
mod points;
mod rasters;
mod route;
mod stress_cases;
mod stress_causes;
mod stress_custom;
mod stress_process;
mod stress_programs;
mod view_command;
