# The same source, built once for each backend.
game_shell_lib = static_library(
  'game-shell',
  'files.cpp',
  'options.cpp',
  'terminal.cpp',
  cpp_args: ['-fexceptions', '-frtti'],  # for CLI11, even where the rest is built without
  dependencies: [dependency('CLI11'), dependency('ncurses')],
  override_options: ['optimization=0'],  # nothing here is timed, and it compiles much faster
)

# cereal needs exceptions and RTTI. Without them the game says that it cannot save.
can_save = get_option('cpp_eh') != 'none' and get_option('cpp_rtti')
if can_save
  meson.get_compiler('cpp').has_header('cereal/version.hpp', required: true)
endif

games = []
foreach backend, flag : triptych_backend_flags
  games += executable(
    'battle-' + backend,
    'main.cpp',
    cpp_args: [flag, can_save ? [] : '-DGAME_WITHOUT_SAVES'],
    link_with: game_shell_lib,
    dependencies: triptych_dep,
  )
endforeach

test('game', find_program('same_ending.sh'), args: games, suite: 'game', timeout: 300)
if can_save
  after_loading = find_program('same_after_loading.sh')
  test('game-saves', after_loading, args: games, suite: 'game', timeout: 300)
endif
