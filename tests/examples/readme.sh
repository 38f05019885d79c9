#!/bin/sh
# The README's first block of C is examples/first_view.c, which the tests build and run.
set -eu
cd "$(dirname "$0")/../.."
# shellcheck disable=SC2016 # Markdown's fences
awk '/^```c$/ { inside = 1; next } inside && /^```$/ { exit } inside' README.md |
    diff -u examples/first_view.c -
