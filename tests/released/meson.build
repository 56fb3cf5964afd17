# The programs that the last release's manual shows, built against an installed Triptych.
# test_released.py unpacks that release's docs/, and puts this file above it.
project('triptych-released', 'cpp', meson_version: '>=1.0.0', default_options: ['cpp_std=c++20'])

fmt_dep = dependency('fmt')
triptych_dep = dependency('triptych')

# The default, and the one that is strictest about source.
triptych_backend_flags = {
  'archetype': '-DTRIPTYCH_BACKEND_ARCHETYPE',
  'dod': '-DTRIPTYCH_BACKEND_DOD',
}
subdir('docs')
