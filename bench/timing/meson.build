kit_sources += files(
  'interrupt.c',
  'machine.c',
  'output.c',
  'plan.c',
  'progress.c',
  'runner.c',
  'site.c',
  'suites.c',
  'trial.c',
)

kit_sources += files('suite_fov.c', 'answers.c', 'views.c', 'views_plugin.c')
kit_sources += files('suite_polygon.c')
kit_sources += files('suite_grid.c')
kit_sources += files('suite_kernels.c')
kit_sources += files('scene.c', 'suite_update.c')
kit_sources += files('suite_picture.c', 'game.c', 'game_steps.c')

# What results.json says of the build.
flags = ['-O' + get_option('optimization')] + get_option('c_args')
foreach option : ['b_ndebug', 'b_lto', 'b_sanitize']
  flags += '@0@=@1@'.format(option, get_option(option))
endforeach
flags += 'openmp=@0@'.format(has_openmp)
peers = []
foreach name, version : peer_versions
  peers += '"@0@": "@1@"'.format(name, version)
endforeach
build_facts = configuration_data()
build_facts.set_quoted('BUILD_COMPILER', cc.get_id() + ' ' + cc.version())
build_facts.set_quoted('BUILD_FLAGS', ' '.join(flags).replace('\\', '\\\\'))
build_facts.set_quoted('BUILD_PEERS', '{' + ', '.join(peers) + '}')
configure_file(output: 'build_facts.h', configuration: build_facts)
kit_sources += vcs_tag(input: 'commit.h.in', output: 'commit.h', fallback: 'unknown',
  command: ['git', '-C', meson.project_source_root(), 'describe', '--always', '--dirty'])
