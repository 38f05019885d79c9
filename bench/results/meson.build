kit_sources += files('sight.c')
