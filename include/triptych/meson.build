# backends.txt is the one list of backends: a name, a header and a World on each line,
# and `untimed` after one that the lab leaves out.
# Beside each header is a fwd.hpp that only declares that World.
# The flag that makes triptych::World each, whatever `ecs_backend` is.
triptych_all_backend_flags = {}
triptych_backend_flags = {}  # of those that are timed
defined = []
choices = []
listed = []
timed = []
names = []
foreach line : fs.read('backends.txt').strip().split('\n')
  words = line.split()
  macro = 'TRIPTYCH_BACKEND_' + words[0].underscorify().to_upper()
  triptych_all_backend_flags += {words[0]: '-D' + macro}
  names += words[0]
  defined += f'defined(@macro@)'
  choices += '\n'.join(
    f'#ifdef @macro@',
    '#define TRIPTYCH_CHOSEN_NAME "@0@"'.format(words[0]),
    '#define TRIPTYCH_CHOSEN_HEADER <@0@>'.format(words[1]),
    '#define TRIPTYCH_CHOSEN_FWD <@0@/fwd.hpp>'.format(fs.parent(words[1])),
    '#define TRIPTYCH_CHOSEN_WORLD ::@0@'.format(words[2]),
    '#endif',
  )
  if 'untimed' not in words
    triptych_backend_flags += {words[0]: '-D' + macro}
    timed += words[0]
    listed += 'X("@0@", ::@1@)'.format(words[0], words[2])
  endif
endforeach

if get_option('ecs_backend') not in names
  error('ecs_backend must be one of:', ', '.join(names))
endif

layout = ''
if get_option('ecs_layout') != ''
  layout_file = meson.global_source_root() / get_option('ecs_layout')
  if not fs.is_file(layout_file)
    error('ecs_layout must name a layout file, and there is none at', layout_file)
  elif get_option('ecs_backend') != 'hybrid'
    warning('Only hybrid reads a layout file. Add -Decs_backend=hybrid.')
  endif
  layout = f'\n#ifndef TRIPTYCH_LAYOUT_FILE\n#define TRIPTYCH_LAYOUT_FILE "@layout_file@"\n#endif'
endif

configure_file(
  input: 'config.hpp.in',
  output: 'config.hpp',
  configuration: {
    'version': meson.project_version(),
    'default': triptych_all_backend_flags[get_option('ecs_backend')].substring(2),
    'count': ' + '.join(defined),
    'choices': '\n'.join(choices),
    'names': '"' + '", "'.join(timed) + '"',
    'layout': layout,
    'list': ' '.join(listed),
  },
  install_dir: get_option('includedir') / 'triptych',
)
install_headers('caffeine.hpp', 'fwd.hpp', 'triptych.hpp', subdir: 'triptych')
