plain_sources += files(
  'chart.c',
  'counting.c',
  'fog.c',
  'load.c',
  'roster.c',
  'save.c',
  'sources.c',
  'tally_reference.c',
  'targets.c',
  'terrain.c',
  'update.c',
  'watch.c',
)
tuned_sources += files('tally.c')
avx512_sources += files('tally.c')
