kit_sources += files('film.c', 'palette.c', 'walk.c')
