//! The fast solvers, their reference solvers and their checkers. These tests need no feature.

mod escape;
mod evacuate;
mod hydrology;
mod route;
mod route_robot;
mod route_terrain;
