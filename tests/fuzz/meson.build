# Every build compiles the targets, so that they keep up with the code. They are linked only on
# request, with clang; docs/maps.md and docs/fog.md have the commands.
foreach name, parts : {
  'fuzz_maps': {'sources': [], 'dependency': kit_dep},
  'fuzz_fog_load': {'sources': '../algos/fog_sample.c', 'dependency': fovkit_dep},
}
  target = static_library(name, name + '.c', parts['sources'],
    include_directories: tests_include,
    dependencies: parts['dependency'])
  if cc.get_id() == 'clang'
    executable(name,
      link_whole: target,
      link_args: '-fsanitize=fuzzer',
      dependencies: parts['dependency'],
      build_by_default: false)
  endif
endforeach
