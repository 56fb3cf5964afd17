triptych_inc += include_directories('include')
triptych_sources += files(
  'src/links.cpp',
  'src/profile.cpp',
  'src/profile_file.cpp',
  'src/saving.cpp',
  'src/saving_types.cpp',
)
install_subdir('include/triptych', install_dir: get_option('includedir'))
