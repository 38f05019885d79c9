kit_sources += files('draw.c', 'layout.c', 'pixels.c', 'svg.c')
