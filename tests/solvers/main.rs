//! The fast solvers, their reference solvers and their checkers. These tests need no feature.

mod escape;
mod evacuate;
mod hydrology;
mod evacuate_plans;
mod route;
mod route_robot;
mod route_terrain;
