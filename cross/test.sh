#!/bin/sh
# Builds the library and its tests for another platform, in build-PLATFORM, and runs them there.
#
#   cross/test.sh aarch64 [TEST...]     needs gcc-aarch64-linux-gnu, libc6-dev-arm64-cross, qemu-user
#   cross/test.sh windows [TEST...]     needs gcc-mingw-w64-x86-64-win32, wine, wine64, cmake
set -eu
cd "$(dirname "$0")/.."
# shellcheck source=cross/sysroot.sh
. cross/sysroot.sh

fill_aarch64() {
    unpack_packages libcmocka-dev libcmocka0
}

fill_windows() {
    unpack_packages libsimde-dev
    build_package cmocka -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
        -DWITH_EXAMPLES=OFF
}

# The tests link the static library, so the DLL is installed and tried apart.
try_dll() {
    meson install -C "$top/meson" --quiet --destdir "$top/installed"
    prefix=$top/installed/usr/local
    tests/package/exports.sh "$prefix/include/fovkit" "$prefix/bin/libfovkit-0.dll"
    x86_64-w64-mingw32-gcc examples/strategy.c -I "$prefix/include" "$prefix/lib/libfovkit.dll.a" \
        -o "$prefix/bin/strategy.exe"
    tests/examples/expect.sh tests/examples/strategy.txt '' wine "$prefix/bin/strategy.exe"
}

platform=${1-}
top=$PWD/build-$platform
case $platform in
aarch64)
    export QEMU_SET_ENV="LD_LIBRARY_PATH=$top/sysroot/usr/lib/aarch64-linux-gnu"
    ;;
windows)
    # The DLLs of OpenMP, POSIX threads and cmocka, and a Windows of our own that asks nothing.
    WINEPATH=$(dirname "$(x86_64-w64-mingw32-gcc -print-libgcc-file-name)")
    WINEPATH="$WINEPATH;/usr/x86_64-w64-mingw32/lib;$top/sysroot/usr/bin"
    export WINEPATH WINEPREFIX="$top/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe='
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
