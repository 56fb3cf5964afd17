# A project of its own, built as a user's would be: against an installed Triptych, with no flags but
# the level of optimisation. For a debug build, add -Doptimization=0 -Db_ndebug=false.
project(
  'triptych-standalone',
  'cpp',
  default_options: ['cpp_std=c++20', 'optimization=2', 'debug=false', 'b_ndebug=true'],
)

# EnTT alone gets a favour. Its file holds two forms of every workload, which would use up GCC's budget
# for inlining where a file with one of them would not, and cost a view up to half as much again.
entt_args = meson.get_compiler('cpp').get_id() == 'gcc' ? ['--param=inline-unit-growth=400'] : []
if get_option('entt') != ''
  entt_args += ['-isystem', get_option('entt')]
endif
common = {
  'include_directories': include_directories('..', '../worker/include', '../workloads/include'),
  'dependencies': dependency('triptych', method: 'pkg-config'),
}

executable(
  'standalone',
  'archetype.cpp',
  'dod.cpp',
  'dod_sparse.cpp',
  'hybrid.cpp',
  'main.cpp',
  link_whole: static_library('entt', 'entt.cpp', cpp_args: entt_args, pic: false, kwargs: common),
  kwargs: common,
)
