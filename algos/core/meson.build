plain_sources += files('context.c', 'cpu.c', 'memory.c', 'parallel.c', 'profile.c', 'status.c', 'variant.c')
