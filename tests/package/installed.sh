#!/bin/bash
# installed.sh PREFIX: the library installed there is whole, and a game links it by pkg-config,
# meson and CMake. The prefix is moved on the way. Run it in an empty folder.
set -euo pipefail
prefix=$1
here=$(cd "$(dirname "$0")" && pwd)
examples=$here/../../examples
strict=(-Wall -Wextra -Wpedantic -Werror)

# prints EXAMPLE COMMAND...
prints() {
    "$here/../examples/expect.sh" "$here/../examples/$1.txt" dddddd "${@:2}"
}

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name fovkit.pc)")
export PKG_CONFIG_PATH
lib=$(pkg-config --variable=libdir fovkit)
read -ra compile < <(pkg-config --cflags fovkit)
read -ra shared < <(pkg-config --libs fovkit)
read -ra static < <(pkg-config --static --libs fovkit)

echo "Symbols and headers"
readelf --dynamic "$lib/libfovkit.so" | grep -F 'soname: [libfovkit.so.0]' >/dev/null
"$here/exports.sh" "$prefix/include/fovkit" "$lib/libfovkit.so"
if nm --extern-only --defined-only --format=just-symbols "$lib/libfovkit.a" | grep -v '^fovkit_'; then
    echo "The static library has these names without the prefix" >&2
    exit 1
fi
for header in "$prefix"/include/fovkit/*.h; do
    for compiler in 'gcc -x c -std=c11' 'g++ -x c++ -std=c++11'; do
        $compiler "${strict[@]}" "${compile[@]}" -fsyntax-only - <<<"#include <fovkit/${header##*/}>"
    done
done

echo "By pkg-config"
for name in first_view roguelike strategy engine; do
    cc "${strict[@]}" "$examples/$name.c" "${compile[@]}" "${shared[@]}" -pthread -o "$name"
    LD_LIBRARY_PATH=$lib prints "$name" "./$name"
done
cc -static "$examples/strategy.c" "${compile[@]}" "${static[@]}" -o static 2>log || { cat log; exit 1; }
prints strategy ./static
c++ -x c++ "$examples/first_view.c" "${compile[@]}" "${shared[@]}" -o as-c++
LD_LIBRARY_PATH=$lib prints first_view ./as-c++
LD_LIBRARY_PATH=$lib prints first_view "$examples/view.py"

echo "By meson, statically"
cp -r "$here/consumer" game
cp "$examples/first_view.c" game
PKG_CONFIG=pkg-config meson setup game/meson game --prefer-static >/dev/null
ninja -C game/meson --quiet

echo "By CMake, from a new place"
mv "$prefix" "moved prefix"
cmake -S game -B game/build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/moved prefix" --log-level=WARNING >/dev/null
ninja -C game/build --quiet
prints first_view game/build/game
rm -r "moved prefix"
prints first_view game/build/game-static
prints first_view game/meson/game
