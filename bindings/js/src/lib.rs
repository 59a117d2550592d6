//! Surefoot as WebAssembly, for the npm package.
