command_sources = files(
  'arguments.c',
  'bench.c',
  'main.c',
)
