kit_sources += files('film.c', 'walk.c')
