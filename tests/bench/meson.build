# The kit's tests. They find the command in $FOVKIT, and the checkout in $FOVKIT_SOURCE.
# Each is test_<name>.c, with any further sources listed.
kit_tests = {
  'images': ['maps.c'],
  'maps': ['maps.c'],
  'text_maps': ['maps.c'],
  'tiled_maps': ['maps.c'],
  'view_command': [],
}
if libtcod_dep.found()
  kit_tests += {'parity': []}
endif

foreach name, sources : kit_tests
  test(name,
    executable('test_' + name, ['test_@0@.c'.format(name), 'command.c', sources],
      dependencies: [support_dep, kit_dep]),
    env: {'FOVKIT': fovkit_command.full_path(), 'FOVKIT_SOURCE': meson.project_source_root()},
    depends: fovkit_command,
    suite: 'kit',
    timeout: 600)
endforeach
