suites += {'app': [
  ['audit', 'class', 'durability', 'generate', 'lab', 'learner', 'project', 'run', 'sharing'],
  [class_dep, classroom_dep],
]}

# The templates are looked for in ../share, from the test program's own folder.
run_command('ln', '-sfn', share, meson.project_build_root() / 'share', check: true)
