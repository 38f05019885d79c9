plain_sources += files(
  'batch.c',
  'compute.c',
  'copy.c',
  'disc.c',
  'extents.c',
  'line.c',
  'masks.c',
  'quadrant.c',
  'query.c',
  'registry.c',
  'shadow.c',
  'sight.c',
  'symmetric.c',
  'view.c',
  'wedge.c',
)
tuned_sources += files('masks_cut.c', 'masks_walls.c')

plain_sources += files('engine/tables.c')
tuned_sources += files('engine/beams.c', 'engine/large.c', 'engine/casters.c', 'engine/crowd.c', 'engine/probe.c', 'engine/sieve.c')

plain_sources += files(
  'mesh/mesh.c',
  'mesh/outline.c',
  'mesh/reference.c',
  'mesh/sees.c',
  'polygon.c',
  'polygon_raster.c',
)
tuned_sources += files('mesh/tuned.c')

plain_sources += files('permissive/permissive.c')
tuned_sources += files('permissive/sees.c', 'permissive/tuned.c')

plain_sources += files(
  'raycast/cells.c',
  'raycast/outline.c',
  'raycast/raycast.c',
  'raycast/rays.c',
)
tuned_sources += files('raycast/tuned.c')
avx512_sources += files('engine/crowd.c')
