# Built only on request, with clang; docs/maps.md has the commands.
if cc.get_id() == 'clang'
  executable('fuzz_maps', 'fuzz_maps.c',
    link_args: '-fsanitize=fuzzer',
    dependencies: kit_dep,
    build_by_default: false)
endif
