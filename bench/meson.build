# The kit is everything behind the command line, as a library that the tests link too.
kit_sources = []
kit_args = ['-D_GNU_SOURCE']
kit_dependencies = [fovkit_dep, dependency('glib-2.0'), dependency('jansson')]

subdir('base')
subdir('results')
subdir('select')
subdir('report')
subdir('kernels')
subdir('effects')
subdir('check')
subdir('shim')
subdir('peers')
subdir('timing')
subdir('cli')
subdir('draw')
subdir('film')
subdir('image')
subdir('maps')

kit_include = include_directories('.')
kit_library = static_library('kit', kit_sources,
  c_args: kit_args,
  cpp_args: kit_args,
  include_directories: kit_include,
  dependencies: kit_dependencies)
kit_dep = declare_dependency(
  link_with: kit_library,
  compile_args: kit_args,
  include_directories: kit_include,
  dependencies: kit_dependencies)
