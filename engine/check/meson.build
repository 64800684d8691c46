check_uses = [asm_dep, nes_dep, base_dep]
check_dep = declare_dependency(
  link_with: static_library('check',
    'misuse_report.c',
    'probe.c',
    'scenario.c',
    'scenario_cpu.c',
    'scenario_names.c',
    'scenario_parse.c',
    'scenario_steps.c',
    'scenario_words.c',
    'stage.c',
    'verdict.c',
    include_directories: root,
    dependencies: check_uses,
  ),
  include_directories: root,
  dependencies: check_uses,
)
