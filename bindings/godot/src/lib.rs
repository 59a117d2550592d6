//! Surefoot as a Godot 4 extension.
