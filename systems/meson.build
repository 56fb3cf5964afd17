triptych_inc += include_directories('include')
install_subdir('include/triptych', install_dir: get_option('includedir'))
