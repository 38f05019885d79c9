project('fovkit', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['buildtype=release', 'warning_level=3', 'b_ndebug=if-release'])

cc = meson.get_compiler('c')

# conda-forge's cross compilers are a release behind its native one.
least_version = {'gcc': meson.is_cross_build() ? '15' : '16', 'clang': '22'}.get(cc.get_id(), '0')
if cc.version().version_compare('<' + least_version)
  error('fovkit needs @0@ @1@ or later, and this is @2@: see docs/install.md'.format(
    cc.get_id(), least_version, cc.version()))
endif

# Debian's meson predates these standards, so they are not given as c_std and cpp_std.
add_project_arguments('--std=c23', language: 'c')
add_project_arguments('--std=c++23', language: 'cpp')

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
  # Defined here so that they land at the top of the build directory.
  if peer_versions.keys().length() == 0
    fovkit_command = executable('fovkit', command_sources, module_sources,
      dependencies: kit_dep,
      install: true)
  else
    module_dir = get_option('libdir') / 'fovkit'
    peers_module = shared_module('fovkit-peers', module_sources,
      name_prefix: '',
      # Timed calls into the library are direct, as they are in a game that links it statically.
      link_args: '-Wl,--exclude-libs,ALL',
      dependencies: kit_dep,
      install: true,
      install_dir: module_dir)
    bin_to_prefix = '$ORIGIN'
    foreach _ : get_option('bindir').split('/')
      bin_to_prefix += '/..'
    endforeach
    fovkit_command = executable('fovkit', command_sources, loader_sources,
      # An RPATH, unlike a RUNPATH, also serves the dlopen that a sanitizer puts in between.
      link_args: '-Wl,--disable-new-dtags',
      link_depends: peers_module,
      build_rpath: '$ORIGIN',
      install_rpath: bin_to_prefix / module_dir,
      dependencies: kit_dep,
      install: true)
  endif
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
