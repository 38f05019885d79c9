plain_sources += files(
  'bits.c',
  'grid.c',
  'window.c',
)
tuned_sources += files('bits_tuned.c', 'canvas.c')
