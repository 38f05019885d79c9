plain_sources += files(
  'bits.c',
  'grid.c',
  'window.c',
)
