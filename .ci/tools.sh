# shellcheck shell=bash
# What the scripts beside this one share. Source it from the repository's root.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/surefoot
build=${CARGO_TARGET_DIR:-$PWD/target}

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

has() { command -v "$1" >/dev/null; }

# Installs those of the Debian packages that are missing.
need_debian() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    has apt-get || fail "install these, or your system's equivalents: $*"
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# use_rust VERSION TARGET...: puts a Rust with those targets first on PATH.
use_rust() {
    local version=$1 prefix=$cache/rust-$1 target libraries=()
    shift
    for target; do libraries+=("rust-std-$target=$version"); done
    if [ ! -e "$prefix/installed" ]; then
        has micromamba || fail "micromamba is needed to install Rust for other targets. It is one file:" \
            "follow \"Micromamba Installation\" in the Mamba manual, and put it on PATH."
        rm -rf "$prefix"
        micromamba create -y -q -p "$prefix" --override-channels -c conda-forge \
            "rust=$version" "${libraries[@]}" >/dev/null
        touch "$prefix/installed"
    fi
    PATH=$prefix/bin:$PATH
}

# One Rust for both other targets, so that the macros are built once. It is also the oldest that
# the core supports.
use_cross_rust() { use_rust 1.94.0 wasm32-unknown-unknown aarch64-unknown-linux-gnu; }

# Tries a command for up to a minute, as a busy machine draws slowly.
soon() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.2
    done
}

# Makes the folder $work. On exit it is removed, and the processes listed in $started are ended.
make_work_folder() {
    work=$(mktemp -d)
    started=()
    trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT
}

# Starts a display of 1280 x 720 for this script alone. It needs `make_work_folder`.
open_display() {
    need_debian xvfb xdotool imagemagick libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 \
        libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1
    Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp 3>"$work/display" 2>"$work/xvfb.log" &
    started+=($!)
    soon test -s "$work/display" || fail "Xvfb did not start: $(<"$work/xvfb.log")"
    DISPLAY=:$(<"$work/display")
    export DISPLAY
    unset WAYLAND_DISPLAY WAYLAND_SOCKET
}

# find_colour COLOUR [OPTION...]: sets x to the left edge of what has that colour in the picture on
# standard input. The options go to ImageMagick first.
find_colour() {
    local box
    box=$(convert png:- "${@:2}" -fill black +opaque "$1" -format '%@' info: 2>/dev/null)
    [[ $box =~ ^[1-9][0-9]*x[0-9]+\+([0-9]+) ]] && x=${BASH_REMATCH[1]}
}
