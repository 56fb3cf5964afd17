# Debian's doctest and RapidCheck come without pkg-config files.
cpp = meson.get_compiler('cpp')
cpp.has_header('doctest/doctest.h', required: true)
rapidcheck_dep = cpp.find_library('rapidcheck', has_headers: 'rapidcheck.h')

doctest_dep = declare_dependency(
  compile_args: '-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS',
  dependencies: without_pch_dep,
)
test_main_dep = declare_dependency(
  link_with: static_library('test-main', 'checks.cpp', 'main.cpp', dependencies: doctest_dep),
  dependencies: [doctest_dep, triptych_dep],
)

add_test_setup('long', env: {'TRIPTYCH_MODEL_OPERATIONS': '10000000'}, timeout_multiplier: 0)
