cli = executable('zeropage-cli',
  'cli.c',
  'command_asm.c',
  'command_run.c',
  'main.c',
  dependencies: core_dep,
  install: true,
)
