# Built only on request, with clang; docs/maps.md and docs/fog.md have the commands.
if cc.get_id() == 'clang'
  executable('fuzz_maps', 'fuzz_maps.c',
    link_args: '-fsanitize=fuzzer',
    dependencies: kit_dep,
    build_by_default: false)
  executable('fuzz_fog_load', 'fuzz_fog_load.c', '../algos/fog_sample.c',
    link_args: '-fsanitize=fuzzer',
    include_directories: tests_include,
    dependencies: fovkit_dep,
    build_by_default: false)
endif
