//! A deterministic 2D platformer character controller.
