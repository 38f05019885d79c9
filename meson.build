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

is_windows = host_machine.system() == 'windows'
if is_windows
  # MinGW's isfinite sets this warning off on every double.
  add_project_arguments('-Wno-float-conversion', language: 'c')
endif

subdir('algos')

with_command = get_option('command').disable_auto_if(meson.is_subproject()).allowed()
if with_command
  subdir('bench')
  # Defined here so that it lands at the top of the build directory.
  fovkit_command = executable('fovkit', command_sources, dependencies: kit_dep, install: true)
  # The page is made of the command's own --help, so that the two cannot drift apart.
  if not meson.is_cross_build()
    custom_target('fovkit.1', output: 'fovkit.1',
      command: [find_program('scripts/man-page.sh'), fovkit_command],
      capture: true,
      install: true,
      install_dir: get_option('mandir') / 'man1')
  endif
endif

# For examples and tests; the library starts no thread itself. MinGW has to be asked for them.
pthread_dep = is_windows ? declare_dependency(link_args: '-pthread') : dependency('threads')

with_examples = get_option('examples').disable_auto_if(meson.is_subproject()).allowed()
if with_examples
  subdir('examples')
endif

if get_option('tests').disable_auto_if(meson.is_subproject()).allowed()
  subdir('tests')
endif
