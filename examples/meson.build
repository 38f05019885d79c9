# They use the public headers alone. plugin.c is built by the command's tests.
examples = {}
foreach name : ['first_view', 'roguelike', 'strategy', 'atmosphere']
  examples += {name: executable(name, name + '.c', dependencies: fovkit_dep)}
endforeach
examples += {'engine': executable('engine', 'engine.c', dependencies: [fovkit_dep, pthread_dep])}

sdl_dep = dependency('sdl2', required: get_option('examples'), include_type: 'system',
  method: 'pkg-config')
if sdl_dep.found()
  subdir('playground')
endif
