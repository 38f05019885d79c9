kit_sources += files('suites.c')
