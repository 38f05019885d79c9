add_languages('cpp', native: false)
kit_sources += files('shim.cc')
kit_dependencies += dependency('benchmark', version: '>= 1.7.0')
