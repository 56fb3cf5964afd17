# Each backend with fwd.hpp first, and one with it last.
fwd_cases = triptych_all_backend_flags + {'last': '-DWHOLE_LIBRARY_FIRST'}
foreach name, flag : fwd_cases
  test(
    'fwd-' + name,
    find_program(cpp.cmd_array()[-1]),
    args: ['-std=c++20', '-fsyntax-only', flag, include_flags, files('names.cpp')],
    env: compiler_env,
    suite: 'compile-errors',
    timeout: 120,
  )
endforeach
