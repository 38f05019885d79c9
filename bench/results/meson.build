kit_sources += files('load.c', 'results.c', 'sight.c', 'speedup.c', 'statistics.c', 'units.c')
