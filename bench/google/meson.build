custom_target(
  input: configure_file(
    input: '../launcher.py.in',
    output: 'triptych-gbench.py',
    configuration: bench_launcher + {'module': 'lab.google', 'function': 'run'},
  ),
  output: 'triptych-gbench',
  kwargs: bench_executable,
)
