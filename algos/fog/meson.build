plain_sources += files(
  'chart.c',
  'counting.c',
  'fog.c',
  'jobs.c',
  'load.c',
  'plan.c',
  'roster.c',
  'save.c',
  'sources.c',
  'tally_reference.c',
  'targets.c',
  'terrain.c',
  'update.c',
  'watch.c',
)
tuned_sources += files('tally.c')
avx512_sources += files('tally.c')

plain_sources += files(
  'render.c',
  'render_dirty.c',
  'render_filter.c',
  'render_pass.c',
  'render_polygons.c',
  'render_reference.c',
  'render_sight.c',
  'render_viewport.c',
)
render_tuned = files('render_frame.c', 'render_tiles.c')
tuned_sources += render_tuned
avx512_sources += render_tuned
