triptych_inc += include_directories('include')
triptych_sources += files(
  'src/journal.cpp',
  'src/sanitizer.cpp',
  'src/settings.cpp',
  'src/storage.cpp',
  'src/unmatched.cpp',
)
install_subdir('include/triptych', install_dir: get_option('includedir'))
