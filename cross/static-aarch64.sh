#!/bin/sh
# Builds the fovkit command as one static AArch64 program, DIR/fovkit, on Debian.
#
#   cross/static-aarch64.sh [--test] [DIR]      DIR is build-static by default
#
# It needs g++-aarch64-linux-gnu, cmake, meson, pkg-config and libsimde-dev, but no rights: the
# AArch64 libraries are unpacked under DIR, and the system's packages are left alone. --test also
# needs qemu-user. It runs `bench` on a copy of the program, and leaves DIR/results/results.json.
set -eu

test=false
if [ "${1-}" = --test ]; then
    test=true
    shift
fi
source=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-build-static}"
top=$(cd "${1:-build-static}" && pwd)
sysroot=$top/sysroot

for tool in aarch64-linux-gnu-g++ apt-get cmake meson pkg-config; do
    command -v "$tool" >/dev/null || { echo "$0: $tool is not installed" >&2; exit 2; }
done

# An apt with lists of its own, which believes that it is on an empty AArch64 machine.
private_apt() {
    apt-get -qq -o Dir::State::Lists="$PWD/lists" -o Dir::State::Status=/dev/null \
        -o Dir::Cache="$PWD" -o Dir::Etc::SourceList="$PWD/sources.list" \
        -o Dir::Etc::SourceParts=- -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

fetch_libraries() {
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt expands the format
    mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' \
        "Codename: $release" | head -n 1)}
    if [ -z "$mirror" ]; then
        echo "$0: apt knows no Debian mirror; run apt-get update, or set DEBIAN_MIRROR" >&2
        exit 2
    fi
    for kind in deb deb-src; do
        echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
            "$mirror $release main"
    done >sources.list
    private_apt update
    private_apt download libglib2.0-dev libpcre2-dev libjansson-dev libpng-dev zlib1g-dev \
        libzstd-dev libxml2-dev libicu-dev liblzma-dev
    for package in ./*.deb; do
        dpkg-deb --extract "$package" "$sysroot"
    done
    find "$sysroot" -name '*.so' -delete
}

# Debian has no static Google Benchmark, so it is built from Debian's source.
build_google_benchmark() {
    private_apt source --download-only benchmark
    mkdir benchmark
    tar -xf benchmark_*.orig.tar.* -C benchmark --strip-components=1
    cmake -S benchmark -B benchmark/build -G Ninja --log-level=WARNING \
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=/usr -DCMAKE_INSTALL_LIBDIR=lib \
        -DBENCHMARK_ENABLE_TESTING=OFF -DBENCHMARK_ENABLE_WERROR=OFF -DHAVE_STD_REGEX=ON \
        -DHAVE_GNU_POSIX_REGEX=OFF -DHAVE_POSIX_REGEX=OFF -DHAVE_STEADY_CLOCK=ON
    DESTDIR=$sysroot ninja -C benchmark/build install >benchmark/log || { cat benchmark/log; exit 1; }
}

if [ ! -e "$sysroot/complete" ]; then
    echo "Making the AArch64 sysroot in $sysroot" >&2
    mkdir -p "$sysroot"
    rm -rf "$top/downloads"
    mkdir -p "$top/downloads/lists/partial"
    (cd "$top/downloads"; fetch_libraries; build_google_benchmark)
    rm -rf "$top/downloads"
    touch "$sysroot/complete"
fi

if [ ! -e "$top/meson/build.ninja" ]; then
    printf "[constants]\nsysroot = '%s'\n" "$sysroot" >"$top/sysroot.ini"
    meson setup "$top/meson" "$source" \
        --cross-file "$source/cross/aarch64-static.ini" --cross-file "$top/sysroot.ini"
fi
ninja -C "$top/meson" fovkit
cp "$top/meson/fovkit" "$top/fovkit"
echo "Built $top/fovkit"
$test || exit 0

# The target is an empty folder with no environment, and qemu is given no libraries to load.
target=$(mktemp -d)
trap 'rm -rf "$target"' EXIT
cp "$top/fovkit" "$target"
(cd "$target" && env -i "$(command -v qemu-aarch64)" ./fovkit bench --quick --map caves-64 \
    --radius 8 --filter '^(fov/[a-z]+|kernel/blur)/(auto|neon)/(caves|256x)' --out results)
mkdir -p "$top/results"
cp "$target/results/results.json" "$top/results"
for fact in '"architecture": "aarch64"' '"emulated": true' '"name":"fov/symmetric/neon/'; do
    grep -qF "$fact" "$top/results/results.json" || { echo "$0: results lack $fact" >&2; exit 1; }
done
echo "Brought back $top/results/results.json"
