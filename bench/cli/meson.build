command_sources = files(
  'effect.c',
  'effect_setup.c',
  'fog.c',
  'compare.c',
  'list.c',
  'main.c',
  'map.c',
  'module_commands.c',
  'report.c',
  'request_options.c',
  'select.c',
  'view.c',
  'view_json.c',
  'view_options.c',
  'view_text.c',
)

# See module.h. The command links either these or the loader.
module_sources = files('bench.c', 'check.c')
loader_sources = files('module.c')
kit_sources += files('arguments.c')
