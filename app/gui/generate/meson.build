gui_sources += files(
  'generator_files.c',
  'generator_window.c',
  'preview.c',
  'sharing.c',
)
