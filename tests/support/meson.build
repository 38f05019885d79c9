support_dep = declare_dependency(
  link_with: static_library('support', 'heap.c', 'scene.c',
    include_directories: tests_include,
    dependencies: [fovkit_dep, cmocka_dep]),
  include_directories: tests_include,
  dependencies: [fovkit_dep, cmocka_dep])
