kit_sources += files('call.c', 'formula.c', 'props.c', 'stage.c', 'trial.c')
