kit_sources += files('error.c', 'names.c')
