# The conformance suite and the random model, for a backend of your own and an installed Triptych:
#
#   meson setup build PREFIX/share/triptych/kit -Dcustom_backend=$PWD/mine.hpp
#   meson test -C build
project('triptych-kit', 'cpp', meson_version: '>=1.0.0', default_options: ['cpp_std=c++20'])

if get_option('custom_backend') == ''
  error('name the header of your backend: -Dcustom_backend=/path/to/mine.hpp')
endif

triptych_dep = dependency('triptych')
without_pch_dep = triptych_dep
library_flags = []
worlds_under_test = {}
subdir('support')
subdir('conformance')
