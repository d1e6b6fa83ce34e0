# shellcheck shell=bash disable=SC2034
# The platforms, and the tools that they need. The other scripts read this file.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
target_dir=$(realpath -m "${CARGO_TARGET_DIR:-$root/target}")
cache=${PANZER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/panzerjaeger-build}
dist=$target_dir/dist
mkdir -p "$cache"

PLATFORMS=(linux-x86-64 linux-pentium3 linux-athlon linux-arm64 windows-x86-64 windows-x86)
# The oldest that Rust's standard library supports.
GLIBC=2.17
LIBRARIES=(libasound2 libudev1 libx11-6 libxcursor1)

fail() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# Sets the variables that describe platform $1.
choose() {
    platform=$1 cpu='' debian='' multiarch='' mingw='' suffix=''
    case $platform in
    linux-x86-64) triple=x86_64-unknown-linux-gnu debian=amd64 multiarch=x86_64-linux-gnu ;;
    # Rust's i686 targets need SSE2.
    linux-pentium3) triple=i586-unknown-linux-gnu debian=i386 multiarch=i386-linux-gnu cpu=pentium3 ;;
    linux-athlon) triple=i586-unknown-linux-gnu debian=i386 multiarch=i386-linux-gnu cpu=pentium2 ;;
    linux-arm64) triple=aarch64-unknown-linux-gnu debian=arm64 multiarch=aarch64-linux-gnu ;;
    windows-x86-64) triple=x86_64-win7-windows-gnu mingw=x86_64-w64-mingw32 suffix=.exe ;;
    windows-x86) triple=i686-win7-windows-gnu mingw=i686-w64-mingw32 suffix=.exe ;;
    macos) triple=aarch64-apple-darwin ;;
    *) fail "no platform is named '$platform'; there are ${PLATFORMS[*]} macos" ;;
    esac
    sysroot=$cache/debian-$debian-$(cksum <<<"${LIBRARIES[*]}" | cut -d ' ' -f 1)
    # The platforms share their build scripts and macros, but for one whose triple is taken.
    build_dir=$target_dir/platforms
    [ "$platform" != linux-athlon ] || build_dir=$target_dir/athlon
    program=$build_dir/$triple/release/panzer$suffix
    server=$build_dir/$triple/release/panzer-server$suffix
}

# Copies the chosen platform's program $1 to $2, without its symbols.
copy_stripped() {
    local strip=${mingw:+$mingw-}strip
    if [ "$platform" = linux-arm64 ]; then
        need_packages binutils-aarch64-linux-gnu
        strip=$multiarch-strip
    fi
    mkdir -p "$(dirname "$2")"
    "$strip" -o "$2" "$1"
}

version() {
    sed -n 's/^version = "\(.*\)"$/\1/p' "$root/Cargo.toml" | head -n 1
}

release_name() {
    echo "panzerjaeger-$(version)-$platform"
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
need_packages() {
    local package missing=()
    for package; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} != 0 ] || return 0
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends --no-remove "${missing[@]}" >&2
}

# The C compiler and binutils of the chosen Windows platform.
need_mingw() {
    need_packages "gcc-mingw-w64-$(tr _ - <<<"${mingw%%-*}")-win32"
}

# Runs a command that fills folder $1, unless it has already done so. Other checkouts wait.
once() (
    flock 9
    [ ! -e "$1.done" ] || exit 0
    rm -rf "$1"
    "${@:2}" "$1" >&2
    touch "$1.done"
) 9>"$1.lock"

# Puts the tools of requirements.txt on the PATH.
need_python_tools() {
    local folder
    folder=$cache/python-$(cksum <"$root/scripts/requirements.txt" | cut -d ' ' -f 1)
    once "$folder" install_python_tools
    PATH=$folder/bin:$PATH
}

install_python_tools() {
    python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    python3 -m venv "$1"
    "$1/bin/pip" install -q --disable-pip-version-check -r "$root/scripts/requirements.txt"
}

# Lets cargo compile the standard library, for the processor and system that a platform names.
need_rust_source() {
    local version
    export RUSTC_BOOTSTRAP=1
    [ ! -d "$(rustc --print sysroot)/lib/rustlib/src/rust/library" ] || return 0
    if command -v micromamba >/dev/null; then
        version=$(rustc --version | cut -d ' ' -f 2)
        once "$cache/rust-$version" micromamba create -qy -c conda-forge --no-deps "rust-src=$version" -p
        export __CARGO_TESTS_ONLY_SRC_ROOT=$cache/rust-$version/lib/rustlib/src/rust/library
    else
        rustup component add rust-src
    fi
}

# Debian's libraries for the chosen platform: ALSA and udev to link to, and all that the game loads.
need_sysroot() {
    once "$sysroot" unpack_sysroot
}

unpack_sysroot() {
    local state=$1/apt package link
    mkdir -p "$state"/{lists,archives}/partial
    touch "$state/status"
    local apt=(apt-get -qq -o "APT::Architecture=$debian" -o "APT::Architectures=$debian"
        -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state")
    "${apt[@]}" update
    "${apt[@]}" install --download-only --no-install-recommends "${LIBRARIES[@]}"
    for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$1"; done
    rm -r "$state"
    while read -r link; do
        ln -sfnr "$1$(readlink "$link")" "$link"
    done < <(find "$1" -type l -lname '/*')
}

# Sets `runner` to the command that runs the chosen platform's programs on an x86-64 Linux machine.
need_runner() {
    case $platform in
    linux-x86-64) runner=(env) ;;
    linux-arm64)
        need_packages qemu-user
        need_sysroot
        runner=(qemu-aarch64 -L "$sysroot" -cpu cortex-a53)
        ;;
    linux-*)
        need_sysroot
        runner=("$sysroot/lib/ld-linux.so.2" --library-path "$sysroot/lib/$multiarch:$sysroot/usr/lib/$multiarch")
        ;;
    windows-*)
        need_packages wine wine64
        # For both, since a prefix that was made without it stops working once it is installed.
        need_wine32
        export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d'
        runner=(wine)
        ;;
    *) fail "$platform programs cannot run here" ;;
    esac
}

need_wine32() {
    dpkg --print-foreign-architectures | grep -qx i386 || as_root dpkg --add-architecture i386
    # Without the libraries it has no video modes and no raw mouse.
    need_packages wine32:i386 libxrandr2:{amd64,i386} libxi6:{amd64,i386}
}

CELERON_OPTIONS=(--simd scalar --threads 1 --quality low --bump on)

# Runs callgrind with a Celeron's caches. Valgrind's processor has SSE2, which glibc is told to ignore.
as_celeron() {
    GLIBC_TUNABLES=glibc.cpu.hwcaps=-SSE2,-SSSE3,-SSE4_1,-SSE4_2 valgrind -q --tool=callgrind \
        --I1=16384,4,32 --D1=16384,4,32 --LL=131072,4,32 "$@"
}
