# Each peer is optional. One that is found defines KIT_HAVE_<PEER> and records its version.
peer_versions = {}

libtcod_dep = dependency('libtcod', required: get_option('peers'))
if libtcod_dep.found()
  kit_sources += files('libtcod.c', 'libtcod_fog.c', '../timing/views_libtcod.c')
  kit_args += '-DKIT_HAVE_LIBTCOD'
  kit_dependencies += libtcod_dep.as_system()
  peer_versions += {'libtcod': libtcod_dep.version()}
endif

# Debian gives neither libyuv nor OpenCV's single modules a pkg-config file.
libyuv = cc.find_library('yuv', has_headers: 'libyuv.h', required: get_option('peers'))
if libyuv.found()
  kit_sources += files('libyuv.c')
  kit_args += '-DKIT_HAVE_LIBYUV'
  kit_dependencies += libyuv
  peer_versions += {'libyuv': cc.get_define('LIBYUV_VERSION', prefix: '#include <libyuv/version.h>')}
endif

add_languages('cpp', native: false)
opencv_args = ['-isystem/usr/include/opencv4']
opencv_imgproc = meson.get_compiler('cpp').find_library('opencv_imgproc',
  has_headers: 'opencv2/imgproc.hpp', header_args: opencv_args, required: get_option('peers'))
if opencv_imgproc.found()
  kit_sources += files('opencv.cc', 'opencv_effects.cc')
  kit_args += '-DKIT_HAVE_OPENCV'
  kit_dependencies += declare_dependency(compile_args: opencv_args,
    dependencies: [opencv_imgproc, cc.find_library('opencv_core')])
  opencv_version = []
  foreach part : ['MAJOR', 'MINOR', 'REVISION']
    opencv_version += cc.get_define('CV_VERSION_' + part,
      prefix: '#include <opencv2/core/version.hpp>', args: opencv_args)
  endforeach
  peer_versions += {'opencv': '.'.join(opencv_version)}
endif

# CGAL is all headers, and computes with GMP and MPFR.
cgal_deps = [dependency('gmp', required: get_option('peers')),
             dependency('mpfr', required: get_option('peers'))]
if (cgal_deps[0].found() and cgal_deps[1].found() and
    meson.get_compiler('cpp').has_header('CGAL/version.h', required: get_option('peers')))
  # Its interval arithmetic changes the rounding mode. Its converters copy placeholders that are
  # never set or read, which gcc reports in a sanitized build. Its iterators cast a face to a
  # derived class that adds no data, which UBSan reports.
  cgal_library = static_library('peer-cgal', 'cgal.cc',
    cpp_args: ['-frounding-math', '-fno-sanitize=vptr',
               meson.get_compiler('cpp').get_supported_arguments('-Wno-maybe-uninitialized')],
    include_directories: '..',
    dependencies: cgal_deps)
  kit_sources += files('../timing/polygons_cgal.c')
  kit_args += '-DKIT_HAVE_CGAL'
  kit_dependencies += declare_dependency(link_with: cgal_library, dependencies: cgal_deps)
  peer_versions += {'cgal': cc.get_define('CGAL_VERSION', prefix: '#include <CGAL/version.h>')}
endif

if libyuv.found() and opencv_imgproc.found()
  kit_sources += files('fog_chain.c')
endif
