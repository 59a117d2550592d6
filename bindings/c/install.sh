#!/usr/bin/env bash
# Builds the C library, and installs it with its header and its CMake and pkg-config files. For Linux.
# Usage: bindings/c/install.sh PREFIX [ARGUMENT FOR CARGO...]
set -euo pipefail
if [[ ${1:--} == -* ]]; then
    echo "usage: $0 PREFIX [ARGUMENT FOR CARGO...], with a prefix such as ~/.local" >&2
    exit 2
fi
prefix=$(realpath -m "$1")
cd "$(dirname "$0")"

# Cargo says where it has put the libraries, as its settings may move them.
built=$(cargo build --locked --release --lib -p surefoot-c --message-format json-render-diagnostics "${@:2}" |
    grep -o '[^"]*/libsurefoot\.a"' | tail -n 1)
built=${built%/*}
version=$(cargo pkgid -p surefoot-c)
version=${version##*[@#]}

install -D -m 644 -t "$prefix/include" include/surefoot.h
install -D -m 644 -t "$prefix/lib" "$built/libsurefoot.a"
install -D -m 755 -t "$prefix/lib" "$built/libsurefoot.so"
install -D -m 644 -t "$prefix/share/doc/surefoot" ../../LICENSE-*
for file in package/*; do
    folder=$prefix/lib/cmake/surefoot
    [[ $file != *.pc ]] || folder=$prefix/lib/pkgconfig
    mkdir -p "$folder"
    sed "s/@VERSION@/$version/" "$file" >"$folder/${file##*/}"
done
echo "installed Surefoot $version in $prefix"
