kit_sources += files('formula.c', 'jobs.c', 'rivals.c', 'sample.c')
