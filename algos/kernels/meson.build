plain_sources += files('kernels.c', 'overlap.c', 'reference.c')

# The downsample is bound by memory, and gains nothing from AVX-512.
wide_kernels = files('blur.c', 'box_blur.c', 'composite.c', 'lerp.c', 'upsample.c')
tuned_sources += wide_kernels + files('downsample.c')
avx512_sources += wide_kernels
