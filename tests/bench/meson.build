# The rest of this folder starts the tool, which makes its own builds: run it with pytest.
test(
  'bench-units',
  executable(
    'bench-units',
    'machine.cpp',
    'rules.cpp',
    include_directories: ['../../bench/worker/include', '../../bench/workloads/include'],
    dependencies: test_main_dep,
  ),
  suite: 'bench',
)
