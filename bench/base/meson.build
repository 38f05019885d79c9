kit_sources += files('error.c', 'files.c', 'names.c')
