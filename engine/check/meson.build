check_uses = [asm_dep, nes_dep, base_dep]
check_dep = declare_dependency(
  link_with: static_library('check',
    'misuse_report.c',
    'probe.c',
    'stage.c',
    'verdict.c',
    include_directories: root,
    dependencies: check_uses,
  ),
  include_directories: root,
  dependencies: check_uses,
)
