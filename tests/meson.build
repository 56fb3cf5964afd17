cpp = meson.get_compiler('cpp')
sanitized = get_option('b_sanitize') != 'none'
include_flags = ['-I' + meson.project_build_root() / 'include']
include_flags += '-I' + meson.project_source_root() / 'include'
foreach module : triptych_modules
  include_flags += '-I' + meson.project_source_root() / module / 'include'
endforeach

compiler_env = {'LC_ALL': 'C', 'MALLOC_PERTURB_': '0'}  # Meson would make its every malloc slow

# For a target whose flags rule out the precompiled header, which it would then read as text.
without_pch_dep = triptych_dep
if cpp.get_id() == 'gcc' and get_option('optimization') == '0' and get_option('unity') == 'on'
  subdir('precompiled')
endif

worlds_under_test = triptych_all_backend_flags
subdir('support')
subdir('conformance')

plugin_lib = shared_library(
  'hidden-plugin',
  'plugin/plugin.cpp',
  gnu_symbol_visibility: 'inlineshidden',
  dependencies: without_pch_dep,
)
test(
  'modules',
  executable(
    'modules',
    'all_modules.cpp',
    cpp_args: sanitized ? [] : '-DWITH_OWN_ALLOCATOR',
    link_with: plugin_lib,
    dependencies: test_main_dep,
  ),
  suite: 'modules',
  timeout: 300,
)

if not sanitized and get_option('optimization') in ['0', 'plain']
  counter = static_library('block-counter', 'core/block_counter.cpp')
  growth = executable(
    'growth',
    'core/growth.cpp',
    cpp_args: '-fsanitize-coverage=trace-pc',
    link_with: counter,
    dependencies: test_main_dep,
  )
  test('growth', growth, suite: 'modules')
endif

# mistake: [suite, what the program says as it aborts]
deaths = {
  'add-to-dead': [
    'modules',
    '^triptych: add<Health>: entity 0 [(]version 1[)] was destroyed; check isValid[(][)] first$',
  ],
  'return-from-handler': ['modules', '^the handler returns$'],
}
if get_option('b_sanitize').contains('address')
  foreach mistake : ['keep-member', 'keep-parameter']
    deaths += {mistake: ['asan', 'AddressSanitizer: stack-use-after-(scope|return)']}
  endforeach
endif
mistakes = executable('mistakes', 'fatal/mistakes.cpp', dependencies: triptych_dep)
foreach mistake, expected : deaths
  test(
    mistake,
    find_program('fatal/expect_death.sh'),
    args: [expected[1], mistakes, mistake],
    env: {'ASAN_OPTIONS': 'abort_on_error=1:detect_stack_use_after_return=1'},
    suite: expected[0],
  )
endforeach

test(
  'two-backends-in-one-program',
  find_program('fatal/expect_death.sh'),
  args: [
    'compiled for the backend .*; define the same TRIPTYCH_BACKEND_',
    executable(
      'two-backends',
      'fatal/other_backend.cpp',
      cpp_args: ['-DWITH_MAIN', triptych_backend_flags['doo']],
      link_whole: static_library(
        'other-backend',
        'fatal/other_backend.cpp',
        cpp_args: triptych_backend_flags['archetype'],
        dependencies: triptych_dep,
      ),
      dependencies: triptych_dep,
    ),
  ],
  suite: 'modules',
)

# A sanitizer would count what std::exit leaves behind as leaks, and needs more address space.
if not sanitized
  doors = executable('unusual-doors', 'fatal/unusual_doors.cpp', dependencies: triptych_dep)
  foreach door : [
    'exit-in-system',
    'exit-in-observer',
    'exit-in-deferred-work',
    'exit-in-worker',
    'exit-in-starter',
    'fork',
    'refused-threads',
  ]
    test(door, doors, args: door, suite: 'modules')
  endforeach
endif

if not sanitized and get_option('default_library') != 'static'
  loader = executable('loader', 'plugin/loader.cpp', dependencies: [triptych_dep, threads_dep])
  loaded = {}
  foreach visibility : ['default', 'hidden']
    loaded += {
      visibility: shared_module(
        'loaded-' + visibility,
        'plugin/loaded.cpp',
        gnu_symbol_visibility: visibility,
        dependencies: without_pch_dep,
      ),
    }
  endforeach
  test('a-loaded-plugin-shares-its-types', loader, args: loaded['default'], suite: 'modules')
  test(
    'a-hidden-plugin-is-warned',
    find_program('fatal/expect_death.sh'),
    args: ['type named loaded::Cargo.*TRIPTYCH_SHARED_COMPONENT', loader, loaded['hidden']],
    suite: 'modules',
  )
endif

foreach name, source : {
  'compile-errors': 'compile_errors/wrong_programs.cpp',
  'addons-compile-errors': 'addons/wrong_programs.cpp',
  'wrong-layouts': 'hybrid/wrong_layouts.cpp',
}
  test(
    name,
    find_program('compile_errors/check_errors.py'),
    args: [files(source), cpp.cmd_array(), include_flags],
    env: compiler_env,
    suite: 'compile-errors',
    timeout: 300,
  )
endforeach

test(
  'strict-warnings',
  find_program(cpp.cmd_array()[-1]),
  args: [
    ['-std=c++20', '-O2', '-fsyntax-only', '-Werror', include_flags],  # -O2 adds the vectorised loops
    files('neighbours/neighbours.cpp'),
    cpp.get_supported_arguments(
      '''
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Wundef
      -Wcast-align=strict -Wcast-qual -Wdouble-promotion -Wfloat-equal -Wnon-virtual-dtor
      -Woverloaded-virtual -Wsuggest-override -Wzero-as-null-pointer-constant -Wextra-semi
      -Wduplicated-cond -Wlogical-op -Wswitch-enum -Wswitch-default -Wmissing-declarations
      -Wredundant-decls -Wuseless-cast -Wimplicit-fallthrough -Wcomma -Wdeprecated
      '''.split(),
    ),
  ],
  env: compiler_env,
  suite: 'compile-errors',
  timeout: 300,
)

subdir('addons')
subdir('gdb')
subdir('fwd')
subdir('profile')
subdir('hybrid')
subdir('strict_backend')

# kit/ is the top of a project of its own, which is whole once these folders are installed in it.
kit_dir = get_option('datadir') / 'triptych' / 'kit'
install_subdir('kit', install_dir: kit_dir, strip_directory: true)
install_subdir('support', install_dir: kit_dir)
install_subdir('conformance', install_dir: kit_dir)

if host_machine.system() == 'linux'
  subdir('bench')
endif
