# A core file would hold a sanitizer's terabytes of shadow memory.
gdb = find_program('gdb', required: false)
if gdb.found() and get_option('b_sanitize') == 'none'
  test(
    'gdb-printers',
    gdb,
    args: [
      ['-nx', '-batch', '-iex', 'set debuginfod enabled off'],
      ['-x', files('../../tools/gdb/load.py'), '-x', files('check_printers.py')],
      ['-ex', 'quit 1'],  # reached only if the script broke
      executable(
        'gdb-subject',
        'subject.cpp',
        cpp_args: meson.get_compiler('cpp').get_supported_arguments('-fstandalone-debug'),
        override_options: ['debug=true', 'optimization=0'],
        dependencies: without_pch_dep,
      ),
    ],
    env: {'PYTHONDONTWRITEBYTECODE': '1'},
    suite: 'gdb',
    timeout: 120,
  )
endif
