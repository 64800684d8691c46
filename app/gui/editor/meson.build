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
