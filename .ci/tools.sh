# shellcheck shell=bash disable=SC2034 # The scripts that source it use its variables.
# What the scripts beside this one share. Source it from the repository's root.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/surefoot
build=${CARGO_TARGET_DIR:-$PWD/target}

# Cargo picks features by the packages that a command names, and builds the core again for each pick.
# So debug builds that need no engine all name these: the default members, the facade, the examples,
# and the core's optional vectors.
default_members=()
for folder in {crates,rigs}/surefoot*; do default_members+=(-p "${folder##*/}"); done
tested=("${default_members[@]}" -p surefoot-game -p surefoot-examples)
while read -r feature; do
    tested+=("--features=surefoot/$feature")
done < <(sed -n 's/ = \["dep:.*//p' crates/surefoot/Cargo.toml)

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

has() { command -v "$1" >/dev/null; }

# Root with no terminal is a fresh container, whether or not it sets CI.
# The terminal is looked for now, as a background job has none.
has_terminal=false
[ ! -t 0 ] || has_terminal=true
is_ci() { [ -n "${CI:-}" ] || { [ "$(id -u)" = 0 ] && ! $has_terminal; }; }

may_install() { is_ci || [ "${SUREFOOT_INSTALL:-}" = 1 ]; }

# The status of a check that cannot start on this machine.
skipped=77

lack() {
    echo "${0##*/}: $*" >&2
    exit "$skipped"
}

# Installs those of the Debian packages that are missing, if it may. Otherwise it names them.
need_debian() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == *ii* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    has apt-get || lack "this check needs apt-get, and these Debian packages: ${missing[*]}"
    may_install || lack "these Debian packages are missing: ${missing[*]}." \
        "Install them, or let the checks do so: .ci/run --install, or SUREFOOT_INSTALL=1"
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    [ -n "${SUREFOOT_APT_IS_UPDATED:-}" ] || "${as_root[@]}" apt-get update -qq
    export SUREFOOT_APT_IS_UPDATED=1
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# from_conda NAME ARGUMENT...: installs into that folder of the cache, once.
from_conda() {
    local prefix=$cache/$1
    [ ! -e "$prefix/installed" ] || return 0
    has micromamba || lack "micromamba is needed to install $1. It is one file:" \
        "follow \"Micromamba Installation\" in the Mamba manual, and put it on PATH."
    rm -rf "$prefix"
    micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "${@:2}" >/dev/null
    touch "$prefix/installed"
}

# use_conda NAME ARGUMENT...: the same, and puts its programs first on PATH.
use_conda() {
    from_conda "$@"
    PATH=$cache/$1/bin:$PATH
}

use_mdbook() { use_conda mdbook-0.5.2 mdbook=0.5.2; }

# use_rust VERSION TARGET...: puts a Rust with those targets first on PATH.
use_rust() {
    local target libraries=()
    for target in "${@:2}"; do libraries+=("rust-std-$target=$1"); done
    use_conda "rust-$1" "rust=$1" "${libraries[@]}"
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

# Sets $GODOT to a Godot 4: the one that is named there or on PATH, or else Debian's. That is newer
# than this system's libraries, so it is unpacked into the cache with its own, and changes nothing else.
use_godot() {
    GODOT=${GODOT:-$(command -v godot || echo "$cache/godot/godot")}
    export GODOT
    has "$GODOT" && return
    has apt-get || lack "put Godot 4.4 or later on PATH as godot, or name it in \$GODOT"
    need_debian debian-archive-keyring
    local root=$cache/godot mirror package
    rm -rf "$root"
    mkdir -p "$root"/apt/{lists,archives}/partial
    # shellcheck disable=SC2016 # The field is apt's.
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -v security | sed -n 1p)
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >"$root/apt/sources.list"
    touch "$root/apt/status"
    local apt=(apt-get -qq -o Dir::Etc::sourcelist="$root/apt/sources.list" -o Dir::Etc::sourceparts=-
        -o Dir::State::lists="$root/apt/lists" -o Dir::Cache="$root/apt" -o Dir::State::status="$root/apt/status"
        -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends godot >/dev/null
    for package in "$root"/apt/archives/*.deb; do dpkg-deb -x "$package" "$root"; done
    rm -rf "$root/apt"
    local shared=$root/usr/lib/x86_64-linux-gnu
    cat >"$root/godot" <<LAUNCH
#!/bin/sh
exec "$shared/ld-linux-x86-64.so.2" --library-path "$shared:$shared/pulseaudio:/usr/lib/x86_64-linux-gnu" \\
    "$root/usr/bin/godot" "\$@"
LAUNCH
    chmod +x "$root/godot"
    GODOT=$root/godot
}
