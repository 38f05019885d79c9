executable('playground', 'game.c', 'main.c', 'text.c', dependencies : [ fovkit_dep, sdl_dep ])
