# The library's tests need only libc and cmocka, so that they run on every platform.
# Each is test_<name>.c, with any further sources listed.
oracle = files('../../bench/check/oracle.c')
effect_trial = files('effect_trial.c', '../../bench/effects/call.c', '../../bench/effects/formula.c')
library_tests = {
  'cases': [],
  'mesh': files('../../bench/check/oracle_mesh.c'),
  'options': oracle,
  'polygon': files('../../bench/check/oracle_mesh.c'),
  'permissive': [],
  'promises': [],
  'raycast': [],
  'raster': [],
  'variants': oracle,
  'view': [],
  'world': [],
  'context': [],
  'threads': [],
  'crowd': [],
  'fog': [],
  'fog_army': [],
  'fog_random': files('fog_model.c'),
  'fog_save': files('fog_model.c', 'fog_sample.c'),
  'kernels': [],
  'effects': effect_trial,
  'effect_cases': effect_trial,
  'profile': [],
  'render': ['render_stage.c'],
  'renderer': ['render_stage.c'],
}

foreach name, sources : library_tests
  test(name,
    executable('test_' + name, ['test_@0@.c'.format(name), sources],
      include_directories: [private_include, '../../bench'],
      dependencies: support_dep),
    suite: 'library',
    timeout: 600)
endforeach
