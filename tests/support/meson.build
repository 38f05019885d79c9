support_dep = declare_dependency(
  link_with: static_library('support', 'heap.c', 'scene.c', 'threads.c',
    c_args: '-DTESTS_HAVE_OPENMP=@0@'.format(has_openmp.to_int()),
    include_directories: tests_include,
    dependencies: [fovkit_dep, cmocka_dep]),
  include_directories: tests_include,
  dependencies: [fovkit_dep, cmocka_dep, pthread_dep])
