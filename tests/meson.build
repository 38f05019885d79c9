cmocka_dep = dependency('cmocka', required: get_option('tests'))
if not cmocka_dep.found()
  subdir_done()
endif

tests_include = include_directories('.')
subdir('support')
subdir('algos')
if with_examples and not meson.is_cross_build()
  subdir('examples')
endif
if with_command
  subdir('bench')
  subdir('fuzz')
endif
