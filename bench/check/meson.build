kit_sources += files(
  'cells.c',
  'log.c',
  'oracle.c',
  'oracle_mesh.c',
  'oracles.c',
  'plugin.c',
  'probe.c',
  'promises.c',
  'setting.c',
  'shrink.c',
  'study.c',
  'study_text.c',
  'subject.c',
  'suite_kernels.c',
  'suite_views.c',
  'suites.c',
)
kit_dependencies += dependency('dl')
