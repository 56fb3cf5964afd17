# Saving and watching, where the backend does not matter or all five are needed at once.
cpp.has_header('cereal/cereal.hpp', required: true)
cpp.has_header('glm/glm.hpp', required: true)
# RapidJSON 1.1.0 adds to a null pointer whenever it starts a stack.
cereal_flags = get_option('b_sanitize').contains('undefined') ? ['-fno-sanitize=pointer-overflow'] : []
if not cpp.compiles('#include <cereal/archives/json.hpp>', name: 'cereal/archives/json.hpp')
  subdir('mended/rapidjson')
endif

test(
  'addons',
  executable(
    'addons',
    'all_parts.cpp',
    cpp_args: [
      cereal_flags,
      '-DSAVES_FOLDER="@0@"'.format(meson.current_source_dir()),
      get_option('b_sanitize') == 'none' ? '-DWITH_OWN_ALLOCATOR' : [],
    ],
    override_options: ['optimization=0'],  # it runs for a second, and compiles five Worlds
    dependencies: [test_main_dep, rapidcheck_dep],
  ),
  env: {'RC_PARAMS': 'seed=1'},
  suite: 'addons',
  timeout: 300,
)

test(
  'text-archives',
  executable(
    'text-archives',
    'text_archives.cpp',
    cpp_args: cereal_flags,
    override_options: ['optimization=0'],
    dependencies: triptych_dep,
  ),
  suite: 'addons',
)

test(
  'load-without-exceptions',
  find_program('../fatal/expect_death.sh'),
  args: [
    '^triptych: load: the stream is cut short',
    executable(
      'without-exceptions',
      'without_exceptions.cpp',
      # The sanitizer's check of virtual calls needs RTTI on both sides.
      override_options: ['cpp_eh=none', 'cpp_rtti=@0@'.format(get_option('b_sanitize') != 'none')],
      dependencies: without_pch_dep,
    ),
  ],
  suite: 'addons',
)
