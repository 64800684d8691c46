debug_uses = [check_dep]
debug_dep = declare_dependency(
  link_with: static_library('debug',
    'cartridge_report.c',
    'effect.c',
    'input_script.c',
    'trace.c',
    include_directories: root,
    dependencies: debug_uses,
  ),
  include_directories: root,
  dependencies: debug_uses,
)
