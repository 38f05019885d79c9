#!/bin/sh
# Builds the fovkit command as one static AArch64 program, DIR/fovkit, on Debian.
#
#   cross/static-aarch64.sh [--test] [DIR]      DIR is build-static by default
#
# It needs cmake, meson, pkg-config and micromamba, but no rights: the compiler and the AArch64
# libraries are unpacked under DIR. For a compiler of your own, set CROSS_COMPILE to its prefix.
# --test also needs qemu-user. It runs `bench` on a copy of the program, and leaves
# DIR/results/results.json.
set -eu

test=false
if [ "${1-}" = --test ]; then
    test=true
    shift
fi
source=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-build-static}"
top=$(cd "${1:-build-static}" && pwd)
# shellcheck source=cross/sysroot.sh
. "$source/cross/sysroot.sh"

for tool in apt-get cmake meson pkg-config; do
    command -v "$tool" >/dev/null || { echo "$0: $tool is not installed" >&2; exit 2; }
done

fill_sysroot() {
    unpack_packages libsimde-dev libglib2.0-dev libpcre2-dev libjansson-dev libpng-dev zlib1g-dev \
        libzstd-dev libxml2-dev libicu-dev liblzma-dev
    find "$sysroot" -name '*.so' -delete
    # Debian has no static Google Benchmark.
    build_package benchmark -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_CXX_COMPILER="${tools}g++" \
        -DBENCHMARK_ENABLE_TESTING=OFF -DBENCHMARK_ENABLE_WERROR=OFF -DHAVE_STD_REGEX=ON \
        -DHAVE_GNU_POSIX_REGEX=OFF -DHAVE_POSIX_REGEX=OFF -DHAVE_STEADY_CLOCK=ON
}

find_compiler "$top" aarch64-conda-linux-gnu gxx_impl_linux-aarch64
make_sysroot "$top" fill_sysroot
if [ ! -e "$top/meson/build.ninja" ]; then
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
