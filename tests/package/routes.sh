#!/bin/bash
# Gets fovkit by each route that a user has, outside the checkout. It tests the last commit.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Shows a command's output only if it fails.
hush() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2; return 1; }
}

# Builds ./source and installs it in ./prefix, then does the main job with the source gone.
install_and_use() {
    hush meson setup source/build source --prefix "$work/prefix" -Dtests=disabled -Dexamples=disabled
    [ $# = 0 ] || "$1"
    hush meson install -C source/build
    rm -rf source
    mkdir job
    (
        cd job
        PATH=$work/prefix/bin:$PATH
        hush fovkit check --quick --no-study
        hush fovkit bench --quick --map caves-64 --radius 8 --filter '^fov/[a-z]+/' --out results
        hush fovkit report results/results.json --out results
        test -s results/index.html
        fovkit select results/results.json --format json | grep '"algorithm"' >/dev/null
        mandoc -T ascii -W error "$work/prefix/share/man/man1/fovkit.1" | col -b >page
        for command in $(fovkit --help | awk '/^  [a-z]/ { print $1 }'); do
            for option in $(fovkit "$command" --help-all | grep -o -- '--[a-z-]*='); do
                grep -qF -- "$option" page || { echo "The man page lacks $option" >&2; exit 1; }
            done
        done
        "$checkout/tests/package/installed.sh" "$work/prefix"
    )
    rm -r job
}

make_archive() {
    hush meson dist -C source/build --no-tests
    cp source/build/meson-dist/fovkit-*.tar.xz .
}

# CI may check out a commit that is on no branch.
git init --quiet --bare --initial-branch=main fovkit.git
git -C fovkit.git fetch --quiet --update-shallow "$checkout" HEAD:main
url=file://$work/fovkit.git

echo "-- From a git URL"
git clone --quiet "$url" source
install_and_use make_archive

echo "-- From an archive"
mkdir source
tar -xf fovkit-*.tar.xz -C source --strip-components=1
install_and_use

# With no C++ compiler and no pkg-config, nothing but a C compiler and SIMDe can be in use.
export CXX=false PKG_CONFIG=false CMAKE=false

echo "-- The library alone"
git clone --quiet "$url" source
hush meson setup source/build source --prefix "$work/prefix" -Dcommand=disabled -Dopenmp=disabled
hush meson install -C source/build
rm -rf source
mkdir job
(cd job && env -u CXX "$checkout/tests/package/installed.sh" "$work/prefix")

echo "-- As a subproject"
mkdir -p game/subprojects
cp "$checkout/tests/package/consumer/meson.build" "$checkout/examples/first_view.c" game
printf '[wrap-git]\nurl = %s\nrevision = main\n\n[provide]\ndependency_names = fovkit\n' "$url" \
    >game/subprojects/fovkit.wrap
hush meson setup game/build game
hush meson compile -C game/build
rm -rf game/subprojects
"$checkout/tests/examples/expect.sh" "$checkout/tests/examples/first_view.txt" '' game/build/game
