kit_sources += files('animation.c', 'decode.c', 'encode.c', 'image.c', 'netpbm.c')
kit_dependencies += [dependency('libpng'), dependency('zlib')]
