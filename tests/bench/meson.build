# The kit's tests. They find the command in $FOVKIT, and the checkout in $FOVKIT_SOURCE.
# Each is test_<name>.c, with any further sources listed.
kit_tests = {
  'effect_command': [],
  'formulas': [],
  'images': ['maps.c'],
  'maps': ['maps.c'],
  'picture': [],
  'text_maps': ['maps.c'],
  'tiled_maps': ['maps.c'],
  'view_command': [],
  'bench': [],
  'study': [],
  'timing': [],
  'results': ['invented.c'],
  'select': ['invented.c'],
  'compare': ['invented.c'],
  'report': ['invented.c'],
}
if libtcod_dep.found()
  kit_tests += {'parity': []}
endif
if 'cgal' in peer_versions
  kit_tests += {'cgal': []}
endif
if meson.can_run_host_binaries()
  kit_tests += {'snippet': custom_target(input: 'results-v1.json', output: 'chosen.h',
    command: [fovkit_command, 'select', '@INPUT@', '@INPUT@', '--radius', '8', '--isa', 'sse41',
              '--format', 'c'],
    capture: true)}
endif

# What the harness must accept, and what it must catch.
fixtures = {
  'FOVKIT_PLUGIN': shared_module('either-way', '../../examples/plugin.c',
    include_directories: public_include),
  'FOVKIT_FAULTY_PLUGIN': shared_module('faulty', 'faulty_plugin.c',
    include_directories: public_include),
  'FOVKIT_FAULTY': executable('fovkit-faulty', 'faulty_variant.c', module_sources,
    objects: fovkit_command.extract_objects(command_sources),
    link_args: '-Wl,--wrap=fovkit_view_compute',
    dependencies: kit_dep),
  'FOVKIT': fovkit_command,
}
kit_environment = {'FOVKIT_SOURCE': meson.project_source_root()}
kit_fixtures = []
foreach variable, target : fixtures
  kit_environment += {variable: target.full_path()}
  kit_fixtures += target
endforeach

foreach name, sources : kit_tests
  test(name,
    executable('test_' + name, ['test_@0@.c'.format(name), 'command.c', sources],
      dependencies: [support_dep, kit_dep]),
    env: kit_environment,
    depends: kit_fixtures,
    suite: 'kit',
    timeout: 600)
endforeach
