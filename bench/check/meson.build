kit_sources += files(
  'cells.c',
  'oracle.c',
  'oracles.c',
  'plugin.c',
  'subject.c',
  'suite_kernels.c',
  'suites.c',
)
kit_dependencies += dependency('dl')
