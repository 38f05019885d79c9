plain_sources += files(
  'disc.c',
  'registry.c',
)
