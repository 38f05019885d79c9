#!/bin/sh
# The library's compiler extensions stay in compiler.h, but for the public headers' export mark.
cd "$(dirname "$0")/.." || exit
! git grep -nE '__builtin_|__attribute__|\b_*(gnu|clang)_*::|__declspec|\b_*asm_*\b|_Pragma|pragma +(GCC|clang)|__int128|__extension__|__typeof' \
    -- algos ':!algos/core/compiler.h' | grep -v 'base\.h:[0-9]*:#define FOVKIT_API '
