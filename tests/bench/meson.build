
benchmark('assembler', executable('bench-assembler', 'bench_assembler.c', dependencies: content_dep),
  args: [cli, meson.project_source_root() / 'lessons'],
  timeout: 300,
)
