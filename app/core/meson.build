core_uses = [generate_dep, db_dep, json, dependency('libpng', include_type: 'system')]
core_dep = declare_dependency(
  link_with: static_library('core',
    'art_scanner.c',
    'audit.c',
    'battery.c',
    'capture.c',
    'doctor.c',
    'generation.c',
    'generation_preview.c',
    'lab.c',
    'language.c',
    'line_diff.c',
    'live_edit.c',
    'palettes.c',
    'packing.c',
    'profiles.c',
    'project.c',
    'project_export.c',
    'project_file.c',
    'project_guess.c',
    'project_text.c',
    'setup.c',
    'site.c',
    'tile_sheet.c',
    'verdict_json.c',
    'verdict_text.c',
    'workspace.c',
    dependencies: core_uses,
  ),
  dependencies: core_uses,
)

# The programs look for ../share beside their own folder, in the build tree as when installed.
share = meson.project_build_root() / 'app' / 'share'
run_command('mkdir', '-p', share / 'zeropage', check: true)
run_command('ln', '-sfn', meson.project_source_root() / 'lessons', share / 'zeropage' / 'lessons',
  check: true,
)

subdir('class')
run_command('ln', '-sfn', meson.project_source_root() / 'app' / 'data' / 'templates',
  share / 'zeropage' / 'templates',
  check: true,
)
