command_sources = files(
  'arguments.c',
  'bench.c',
  'check.c',
  'list.c',
  'main.c',
  'map.c',
  'view.c',
  'view_json.c',
  'view_options.c',
  'view_text.c',
)
