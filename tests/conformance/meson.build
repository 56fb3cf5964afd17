# One program per World in `worlds_under_test`, each run as four tests.
if get_option('custom_backend') != ''
  if not import('fs').is_absolute(get_option('custom_backend')) or not import('fs').is_file(get_option('custom_backend'))
    error('custom_backend must be the absolute path of a header, and is', get_option('custom_backend'))
  endif
  worlds_under_test += {'custom': '-DTRIPTYCH_CUSTOM_HEADER="@0@"'.format(get_option('custom_backend'))}
endif

# hybrid, under three mixes of layouts. The installed kit tests a custom backend alone.
if 'hybrid' in worlds_under_test
  here = meson.current_source_dir()
  worlds_under_test += {
    'hybrid': [worlds_under_test['hybrid'], f'-DTRIPTYCH_LAYOUT_FILE="@here@/mixed_layouts.hpp"'],
    'hybrid-apart': f'-DTRIPTYCH_CUSTOM_HEADER="@here@/mostly_apart.hpp"',
    'sparse-set': f'-DTRIPTYCH_CUSTOM_HEADER="@here@/all_sparse.hpp"',
  }
endif

model_lib = static_library(
  'model',
  'model/interpreter.cpp',
  'model/program.cpp',
  'model/random_programs.cpp',
  'model/reference.cpp',
  cpp_args: library_flags,
  dependencies: [doctest_dep, rapidcheck_dep],
)

foreach world, choice : worlds_under_test
  program = executable(
    'conformance-' + world,
    'all_topics.cpp',
    cpp_args: choice,
    link_whole: model_lib,
    dependencies: test_main_dep,
  )
  foreach part, filter : {
    'conformance': '--test-suite-exclude=scale,soak,model',
    'scale': '--test-suite=scale',
    'soak': '--test-suite=soak',
    'model': '--test-suite=model',
  }
    suites = world == 'custom' ? [world] : [part, world]
    test(part + '-' + world, program, args: filter, suite: suites, timeout: 300)
  endforeach
endforeach

# Parts of the suite, for builds that cannot afford the whole. Each has the random model and these
# topics, and is built only by name: `ninja tests/conformance/model-doo`.
parts = {'model': [], 'optimised': ['field_shapes.cpp', 'ranges.cpp', 'references.cpp']}
if get_option('b_sanitize') == 'thread'
  threaded = []
  foreach line : import('fs').read('all_topics.cpp').split('\n')
    topic = line.startswith('#include "') ? line.split('"')[1] : ''
    if topic not in ['', 'model/world_driver.cpp', 'scale.cpp']
      text = import('fs').read(topic).to_lower()
      threaded += text.contains('parallel') or text.contains('thread') ? [topic] : []
    endif
  endforeach
  parts += {'threads': threaded}
endif
foreach world, choice : worlds_under_test
  foreach part, topics : parts
    executable(
      part + '-' + world,
      ['model/world_driver.cpp', topics],
      cpp_args: choice,
      link_whole: model_lib,
      dependencies: test_main_dep,
      override_options: ['unity=on', 'unity_size=100'] + (part == 'optimised' ? ['optimization=2'] : []),
      build_by_default: false,
    )
  endforeach
endforeach
