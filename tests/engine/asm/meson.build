asm_harness_dep = declare_dependency(
  link_with: static_library('asm-harness',
    'harness.c',
    'random_program.c',
    dependencies: [support_dep, content_dep],
  ),
  dependencies: content_dep,
)
suites += {'engine/asm': [['ca65', 'mistakes', 'program'], [asm_harness_dep]]}
