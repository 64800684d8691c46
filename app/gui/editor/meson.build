gui_sources += files(
  'assistant.c',
  'cost_gutter.c',
  'editor.c',
  'find_bar.c',
  'marks.c',
  'proposal.c',
  'source_window.c',
  'typing.c',
  'words.c',
)

# GtkSourceView 5.6 reads a language from a resource, but a style scheme only from a file.
install_subdir('styles', install_dir: get_option('datadir') / 'zeropage')
run_command('ln', '-sfn', meson.current_source_dir() / 'styles', share / 'zeropage' / 'styles',
  check: true,
)
