plain_sources += files('cover.c', 'world.c')
