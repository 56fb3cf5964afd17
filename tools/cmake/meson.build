cmake_dir = get_option('prefix') / get_option('libdir') / 'cmake' / 'triptych'
install_data('triptychConfig.cmake', 'options.cmake', install_dir: cmake_dir)

compile_flags = triptych_public_flags
foreach flag : triptych_float_flags
  compile_flags += f'$<$<COMPILE_LANGUAGE:CXX>:@flag@>'
endforeach
foreach file : ['triptychTargets.cmake', 'triptychConfigVersion.cmake']
  configure_file(
    input: file + '.in',
    output: file,
    format: 'cmake@',
    configuration: {
      'version': meson.project_version(),
      'compile_flags': ';'.join(compile_flags),
      'link_flags': ';'.join(triptych_public_flags),
      'kind': get_option('default_library') == 'static' ? 'STATIC' : 'SHARED',
      'library': fs.name(triptych_lib.full_path()),
      'cmakedir': cmake_dir,
      'includedir': get_option('prefix') / get_option('includedir'),
    },
    install_dir: cmake_dir,
  )
endforeach
