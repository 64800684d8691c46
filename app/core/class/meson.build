# All that `meson setup -Dgui=disabled -Dtests=false` reads. It is installed, since a Gradescope
# autograder is made of it.
cli_source_files = ['LICENSE', 'meson.build', 'meson_options.txt']
cli_source_folders = ['engine', 'content', 'db', 'app/core', 'app/cli', 'app/data', 'po']
installed_source = get_option('datadir') / 'zeropage' / 'source'
foreach file : cli_source_files
  install_data(meson.project_source_root() / file, install_dir: installed_source)
endforeach
foreach folder : cli_source_folders
  install_subdir(meson.project_source_root() / folder,
    install_dir: installed_source / folder,
    strip_directory: true,
    exclude_directories: 'course',
  )
endforeach
run_command('ln', '-sfn', meson.project_source_root(), share / 'zeropage' / 'source', check: true)

class_uses = [core_dep, math, cc.find_library('csv')]
class_dep = declare_dependency(
  link_with: static_library('class',
    'arrivals.c',
    'changes.c',
    'class.c',
    'feedback.c',
    'fill.c',
    'gradescope.c',
    'grading.c',
    'handing_in.c',
    'identify.c',
    'import.c',
    'likeness.c',
    'marks.c',
    'people.c',
    'report.c',
    'roster.c',
    'sheet.c',
    'stumbles.c',
    'words.c',
    c_args: '-DZEROPAGE_CLI_SOURCES="@0@"'.format(' '.join(cli_source_files + cli_source_folders)),
    dependencies: class_uses,
  ),
  dependencies: class_uses,
)
