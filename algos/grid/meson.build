plain_sources += files(
  'window.c',
)
