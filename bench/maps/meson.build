kit_sources += files(
  'folder.c',
  'generate.c',
  'lines.c',
  'load.c',
  'map.c',
  'movingai.c',
  'options.c',
  'text.c',
)
