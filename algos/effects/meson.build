plain_sources += files('checks.c', 'effects.c', 'noise.c', 'reference.c', 'sampler.c')

tuned_effects = files('cloak.c', 'flow.c', 'height_fog.c')
tuned_sources += tuned_effects
avx512_sources += tuned_effects
