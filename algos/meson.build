# SIMDe has no pkg-config file.
cc.has_header('simde/x86/sse4.1.h', required: true)
# Debian's meson rejects OpenMP versions that are newer than itself, so the compiler is asked.
has_openmp = get_option('openmp').allowed() and cc.has_function('omp_get_max_threads',
  prefix: '#include <omp.h>', args: '-fopenmp')
get_option('openmp').require(has_openmp, error_message: 'the compiler has no OpenMP')
openmp_flags = has_openmp ? ['-fopenmp'] : []
openmp_dep = declare_dependency(compile_args: openmp_flags, link_args: openmp_flags)
math_dep = cc.find_library('m', required: false)

public_include = include_directories('include')
private_include = include_directories('.')

plain_sources = []   # compiled once
tuned_sources = []   # compiled once per instruction set
avx512_sources = []  # the tuned sources that gain enough from AVX-512 to be compiled for it too

subdir('core')
subdir('grid')
subdir('fov')
subdir('world')
subdir('kernels')
subdir('effects')
subdir('fog')

instruction_sets = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  avx2_flags = ['-mavx2', '-mbmi', '-mbmi2', '-mlzcnt', '-mpopcnt']
  # On Windows, gcc spills wide vectors with aligned moves to a stack that it does not align.
  if is_windows and cc.get_id() == 'gcc'
    avx2_flags += '-Wa,-muse-unaligned-vector-move'
  endif
  instruction_sets += {
    'sse41': ['-msse4.1'],
    'avx2': avx2_flags,
    'avx512': avx2_flags + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mavx512vbmi'],
  }
elif host_machine.cpu_family() == 'aarch64'
  # SIMDe's plain C fills a vector lane by lane, which gcc takes for reading it unset.
  instruction_sets = {
    'portable': ['-DSIMDE_NO_NATIVE'] + cc.get_supported_arguments('-Wno-maybe-uninitialized'),
    'neon': [],
  }
endif

tuned_libraries = []
foreach name, flags : instruction_sets
  sources = name == 'avx512' ? avx512_sources : tuned_sources
  if sources.length() > 0
    tuned_libraries += static_library('fovkit-' + name, sources,
      c_args: flags + ['-DFOVKIT_ISA=' + name],
      include_directories: [public_include, private_include],
      gnu_symbol_visibility: 'hidden',
      pic: true)
  endif
endforeach

# A subproject is linked into its parent, and adds nothing to the parent's installation.
install_library = not meson.is_subproject()
library_args = ['-DFOVKIT_BUILD_VERSION="@0@"'.format(meson.project_version())]
library_settings = {
  'include_directories': [public_include, private_include],
  'dependencies': [openmp_dep, math_dep],
  'gnu_symbol_visibility': 'hidden',
  'install': install_library,
}

fovkit_static = static_library('fovkit', plain_sources,
  c_args: library_args,
  link_whole: tuned_libraries,
  pic: true,
  kwargs: library_settings)

# A DLL's exports are marked in its objects, so the static library cannot share them.
fovkit_shared = shared_library('fovkit', is_windows ? plain_sources : [],
  c_args: library_args + '-DFOVKIT_BUILD_DLL',
  link_whole: is_windows ? tuned_libraries : fovkit_static,
  version: meson.project_version(),
  build_by_default: install_library,
  kwargs: library_settings)

fovkit_dep = declare_dependency(
  link_with: fovkit_static,
  include_directories: public_include,
  dependencies: [openmp_dep.partial_dependency(link_args: true), math_dep])
meson.override_dependency('fovkit', fovkit_dep)

if install_library
  install_subdir('include/fovkit', install_dir: get_option('includedir'))
  subdir('package')
endif
