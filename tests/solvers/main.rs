//! The fast solvers, their reference solvers and their checkers. These tests need no feature.

mod escape;
mod evacuate;
mod evacuate_plans;
mod hydrology;
mod route;
mod route_robot;
mod route_terrain;
mod stop;
mod vector_levels;
