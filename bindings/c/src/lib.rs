//! Surefoot as a C library.
