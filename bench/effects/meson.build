kit_sources += files('call.c', 'formula.c', 'stage.c', 'trial.c')
