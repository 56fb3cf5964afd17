project(
  'triptych',
  'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'warning_level=3', 'buildtype=release', 'b_ndebug=if-release'],
)

fs = import('fs')
fmt_dep = dependency('fmt')
threads_dep = [
  dependency('threads'),
  meson.get_compiler('cpp').find_library('dl', required: false),  # part of libc from glibc 2.34
]

triptych_inc = [include_directories('include')]
triptych_sources = []
subdir('include/triptych')
triptych_modules = ['core', 'soa_utils', 'doo', 'dod', 'archetype', 'hybrid', 'strict', 'addons', 'systems']
foreach module : triptych_modules
  subdir(module)
endforeach

# What a program that uses the library compiles and links with. Meson, pkg-config and CMake all
# read these lists. They name no C++ standard, which would overrule a program's later one.
triptych_public_flags = ['-pthread']
# A fused multiply-add rounds once, not twice, and each backend's loops would choose their own.
triptych_float_flags = ['-ffp-contract=off']
if get_option('fp_contract')
  triptych_float_flags = []
endif

# Most of the library is templates, so only a patch release keeps the binary interface.
version_parts = meson.project_version().split('.')
triptych_soversion = version_parts[0] + '.' + version_parts[1]

library_flags = get_option('library_flags').split()
triptych_lib = library(
  'triptych',
  triptych_sources,
  include_directories: triptych_inc,
  dependencies: [fmt_dep, threads_dep],
  cpp_args: meson.get_compiler('cpp').get_supported_arguments(
    '-fno-semantic-interposition',  # so that its calls to itself are direct, and can be inlined
    '-ffold-simple-inlines',  # no function for each std::move in a debug build
  ) + triptych_float_flags + library_flags,
  link_args: meson.get_compiler('cpp').get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  version: meson.project_version(),
  soversion: triptych_soversion,
  install: true,
)
triptych_dep = declare_dependency(
  link_with: triptych_lib,
  include_directories: triptych_inc,
  compile_args: triptych_public_flags + triptych_float_flags,
  link_args: triptych_public_flags,
  dependencies: fmt_dep,
)
meson.override_dependency('triptych', triptych_dep)

import('pkgconfig').generate(
  triptych_lib,
  description: 'One entity-component-system program on three memory layouts',
  requires: 'fmt',  # by name, since fmt_dep may have come from CMake or a subproject
  extra_cflags: triptych_public_flags + triptych_float_flags,
  libraries: triptych_public_flags,
)
subdir('tools/cmake')
subdir('tools/gdb')

foreach option, folder : {'bench': 'bench', 'tests': 'tests', 'examples': 'docs'}
  if get_option(option) and not meson.is_subproject()
    subdir(folder)
  endif
endforeach
