#!/bin/bash
# exports.sh HEADERS LIBRARY: a .so or .dll exports what the headers declare, and nothing else.
set -euo pipefail

declared() {
    # A plugin defines its own entry point.
    cat "$1"/*.h | grep -v '^#' | tr '\n' ' ' | grep -o 'FOVKIT_API [^(;]*(' |
        grep -o '\w*($' | tr -d '(' | grep -vx fovkit_plugin_describe
}

exported() {
    case $1 in
    *.dll) objdump -p "$1" | sed -n '/Name Pointer\] Table/,/^$/s/^\s*\[ *[0-9]*\] //p' ;;
    *) nm --dynamic --defined-only --format=just-symbols "$1" ;;
    esac
}

names=$(declared "$1" | sort)
diff -u --label declared --label exported <(echo "$names") <(exported "$2" | sort)
