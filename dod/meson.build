triptych_inc += include_directories('include')
triptych_sources += files(
  'src/ledger.cpp',
  'src/manager_set.cpp',
  'src/page.cpp',
  'src/storage.cpp',
  'src/world.cpp',
)
install_subdir('include/triptych', install_dir: get_option('includedir'))
