#!/bin/sh
# Builds the library and its tests for another platform, in build-PLATFORM, and runs them there.
#
#   cross/test.sh aarch64 [TEST...]     needs qemu-user
#   cross/test.sh windows [TEST...]     needs wine, wine64 and cmake
#
# The compiler comes through micromamba, unless CROSS_COMPILE is the prefix of one of your own.
set -eu
cd "$(dirname "$0")/.."
# shellcheck source=cross/sysroot.sh
. cross/sysroot.sh

fill_aarch64() {
    unpack_packages libsimde-dev libcmocka-dev libcmocka0
}

fill_windows() {
    unpack_packages libsimde-dev
    build_package cmocka -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="${tools}gcc" \
        -DWITH_EXAMPLES=OFF
}

# The tests link the static library, so the DLL is installed and tried apart.
try_dll() {
    meson install -C "$top/meson" --quiet --destdir "$top/installed"
    prefix=$top/installed/usr/local
    tests/package/exports.sh "$prefix/include/fovkit" "$prefix/bin/libfovkit-0.dll"
    "${tools}gcc" examples/strategy.c -I "$prefix/include" "$prefix/lib/libfovkit.dll.a" \
        -o "$prefix/bin/strategy.exe"
    tests/examples/expect.sh tests/examples/strategy.txt '' wine "$prefix/bin/strategy.exe"
}

platform=${1-}
top=$PWD/build-$platform
case $platform in
aarch64)
    find_compiler "$top" aarch64-conda-linux-gnu gcc_impl_linux-aarch64
    QEMU_LD_PREFIX=$(dirname "$("${tools}gcc" -print-file-name=ld-linux-aarch64.so.1)")/..
    openmp=$(dirname "$("${tools}gcc" -print-file-name=libgomp.so.1)")
    export QEMU_LD_PREFIX QEMU_SET_ENV="LD_LIBRARY_PATH=$openmp:$top/sysroot/usr/lib/aarch64-linux-gnu"
    ;;
windows)
    find_compiler "$top" x86_64-w64-mingw32 gcc_impl_win-64
    # cmocka's DLL, and a Windows of our own that asks nothing.
    export WINEPATH="$top/sysroot/usr/bin" WINEPREFIX="$top/wine"
    export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe='
    mkdir -p "$WINEPREFIX"
    # Starting Wine takes seconds, so one server stays for all the tests.
    wineserver --persistent=120 || true
    trap 'wineserver --kill' EXIT
    wineboot >/dev/null 2>&1
    ;;
*)
    echo "Usage: $0 aarch64|windows [TEST...]" >&2
    exit 2
    ;;
esac
shift

make_sysroot "$top" "fill_$platform"
[ -e "$top/meson/build.ninja" ] || meson setup "$top/meson" -Dwerror=true -Dtests=enabled \
    -Dopenmp=enabled --cross-file "cross/$platform.ini" --cross-file "$top/sysroot.ini"
meson test -C "$top/meson" --print-errorlogs --timeout-multiplier 4 "$@"
[ "$platform" != windows ] || try_dll
