# layout.cpp is among the module tests. These are programs that choose their layouts wrongly.
here = meson.current_source_dir()
disagreeing = executable(
  'layouts-disagree',
  'two_files.cpp',
  cpp_args: ['-DWITH_MAIN', f'-DTRIPTYCH_LAYOUT_FILE="@here@/format-1.hpp"'],
  link_whole: static_library('without-layouts', 'two_files.cpp', dependencies: triptych_dep),
  dependencies: triptych_dep,
)
test(
  'files-that-disagree-about-a-layout',
  find_program('../fatal/expect_death.sh'),
  args: ['<game::Burning>: some files of this program give it the layout .*, and others', disagreeing],
  suite: 'modules',
)
test(
  'layout-files',
  find_program('layout_files.py'),
  args: [
    executable(
      'with-layout-file',
      'with_file.cpp',
      cpp_args: f'-DTRIPTYCH_LAYOUT_FILE="@here@/format-1.hpp"',
      dependencies: triptych_dep,
    ),
    cpp.cmd_array(),
    include_flags,
  ],
  env: compiler_env,
  suite: 'compile-errors',
  timeout: 300,
)
