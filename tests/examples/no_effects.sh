#!/bin/bash
# no_effects.sh LIBRARY USER PROGRAM...: USER links the effects of the static library, and no
# PROGRAM links any of them.
set -euo pipefail
effects=$(nm --print-file-name --defined-only --extern-only "$1" |
    awk '/[:\/]effects_[a-z_]*\.c\.o:/ { print $NF }')

linked() {
    nm --defined-only --format=just-symbols "$1" | { grep -Fx "$effects" || true; }
}

for name in height_fog cloak water fire noise water_portable; do
    grep -qx "fovkit_$name" <<<"$(linked "$2")" || { echo "$2 lacks fovkit_$name"; exit 1; }
done
for program in "${@:3}"; do
    found=$(linked "$program")
    [ -z "$found" ] || { printf '%s links:\n%s\n' "$program" "$found"; exit 1; }
done
