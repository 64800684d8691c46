cli = executable('zeropage-cli',
  'cli.c',
  'main.c',
  dependencies: core_dep,
  install: true,
)
