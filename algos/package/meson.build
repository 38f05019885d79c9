# What lets pkg-config and CMake find the installed library.
static_needs = openmp_flags
if math_dep.found()
  static_needs += '-lm'
endif

import('pkgconfig').generate(fovkit_shared,
  libraries_private: static_needs,
  description: '2D visibility and fog of war')

# Meson's own cmake module would need CMake to be installed.
prefix = get_option('prefix')
cmake_dir = get_option('libdir') / 'cmake/fovkit'
facts = {
  'version': meson.project_version(),
  'major': meson.project_version().split('.')[0],
  'pointer_size': cc.sizeof('void *'),
  'cmake_dir': prefix / cmake_dir,
  'include_dir': prefix / get_option('includedir'),
  'lib_dir': prefix / get_option('libdir'),
  'shared_dir': prefix / get_option(is_windows ? 'bindir' : 'libdir'),
  'shared_name': import('fs').name(fovkit_shared.full_path()),
  'static_needs': ';'.join(static_needs),
}
foreach name : ['fovkit-config.cmake', 'fovkit-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: facts, install_dir: cmake_dir)
endforeach
