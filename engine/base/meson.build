base_uses = [glib, dependency('inih')]
base_dep = declare_dependency(
  link_with: static_library('base',
    'diagnostic.c',
    'ini_file.c',
    'speller.c',
    'text.c',
    include_directories: root,
    dependencies: base_uses,
  ),
  include_directories: root,
  dependencies: base_uses,
)
