plain_sources += files('kernels.c', 'overlap.c', 'reference.c')
kernel_sources = files('blur.c', 'box_blur.c', 'composite.c', 'downsample.c', 'lerp.c', 'upsample.c')
tuned_sources += kernel_sources
avx512_sources += kernel_sources
