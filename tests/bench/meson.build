
benchmark('assembler', executable('bench-assembler', 'bench_assembler.c', dependencies: content_dep),
  args: [cli, meson.project_source_root() / 'lessons'],
  timeout: 300,
)

if get_option('gui').allowed()
  benchmark('window', executable('bench-window', 'bench_window.c', dependencies: [driver_dep, gui_dep]),
    env: test_environment,
    timeout: 600,
  )
endif

benchmark('console', executable('bench-console', 'bench_console.c', dependencies: peer_dep),
  args: meson.project_source_root() / 'lessons',
  timeout: 300,
)

benchmark('grader', executable('bench-grader', 'bench_grader.c', dependencies: grading_dep),
  env: test_environment,
  timeout: 900,
)

benchmark('class', executable('bench-class', 'bench_class.c', dependencies: classroom_dep),
  env: test_environment,
  depends: cli,
  timeout: 900,
)

benchmark('course', executable('bench-course', 'bench_course.c', dependencies: [support_dep, core_dep]),
  args: meson.project_source_root() / 'lessons',
  env: test_environment,
  timeout: 900,
)
