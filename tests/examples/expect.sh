#!/bin/sh
# expect.sh FILE INPUT COMMAND...: COMMAND must succeed and print FILE, in which * is any text.
set -eu
file=$1
input=$2
shift 2
output=$(printf '%s\n' "$input" | "$@")
output=$(printf '%s\n' "$output" | sed 's/[[:space:]]*$//')
expected=$(cat "$file")
# shellcheck disable=SC2254 # a pattern
case $output in
$expected) ;;
*)
    printf '%s\n' "$output" | diff -u "$file" -
    exit 1
    ;;
esac
