project('fovkit', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'buildtype=release', 'warning_level=3',
                    'b_ndebug=if-release'])

cc = meson.get_compiler('c')

# Contraction would let floating-point results differ between instruction sets.
add_project_arguments(cc.get_supported_arguments(
  '-ffp-contract=off', '-fno-math-errno', '-Wshadow', '-Wconversion', '-Wno-sign-conversion',
  '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'), language: 'c')

subdir('algos')

with_command = get_option('command').disable_auto_if(meson.is_subproject()).allowed()
if with_command
  subdir('bench')
  # Defined here so that it lands at the top of the build directory.
  fovkit_command = executable('fovkit', command_sources, dependencies: kit_dep, install: true)
endif

if get_option('tests').disable_auto_if(meson.is_subproject()).allowed()
  subdir('tests')
endif
