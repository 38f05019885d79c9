project('game', 'c')

executable('game', 'first_view.c', dependencies: dependency('fovkit'))
