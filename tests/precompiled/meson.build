# Parsing the headers is most of a short program's compile time, and Meson's own precompiled headers
# serve one target each. So this one is made by hand, for GCC. A program whose flags differ from
# these reads the text, as it would without.
folded = cpp.get_supported_arguments('-ffold-simple-inlines')  # no function for each std::move
headers = fs.copyfile('headers.hpp')
precompiled = custom_target(
  input: headers,
  output: 'headers.hpp.gch',
  depfile: 'headers.d',
  command: [
    [cpp.cmd_array(), get_option('cpp_args'), '-std=' + get_option('cpp_std'), include_flags],
    ['-D_FILE_OFFSET_BITS=64', '-Wall', '-Wextra', '-Wpedantic'],
    [triptych_public_flags, triptych_float_flags, folded],
    ['-MD', '-MF', '@DEPFILE@', '-MQ', '@OUTPUT@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
  ],
)
triptych_dep = declare_dependency(
  dependencies: triptych_dep,
  sources: precompiled,
  compile_args: ['-include' + headers.full_path(), '-fpch-deps', '-Wno-invalid-pch', folded],
)
