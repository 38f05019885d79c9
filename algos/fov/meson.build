plain_sources += files(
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

plain_sources += files(
  'mesh/index.c',
  'mesh/mesh.c',
  'mesh/outline.c',
  'mesh/reference.c',
  'mesh/sees.c',
  'polygon.c',
  'polygon_raster.c',
)
tuned_sources += files('mesh/tuned.c')
