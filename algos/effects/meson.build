plain_sources += files('checks.c', 'effects.c', 'noise.c', 'reference.c', 'sampler.c')
tuned_sources += files('cloak.c', 'flow.c', 'height_fog.c')
