# Each peer is optional. One that is found defines KIT_HAVE_<PEER> and records its version.
peer_versions = {}

libtcod_dep = dependency('libtcod', required: get_option('peers'))
if libtcod_dep.found()
  kit_sources += files('libtcod.c', 'libtcod_fog.c', '../timing/views_libtcod.c')
  kit_args += '-DKIT_HAVE_LIBTCOD'
  kit_dependencies += libtcod_dep.as_system()
  peer_versions += {'libtcod': libtcod_dep.version()}
endif
