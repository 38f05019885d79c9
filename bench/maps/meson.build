kit_sources += files(
  'csv.c',
  'folder.c',
  'generate.c',
  'lines.c',
  'load.c',
  'map.c',
  'movingai.c',
  'options.c',
  'raster.c',
  'text.c',
  'tiled.c',
  'tiled_data.c',
  'tiled_document.c',
  'tiled_json.c',
  'tiled_xml.c',
)
kit_dependencies += [dependency('libxml-2.0'), dependency('libzstd')]
