gui_sources += files(
  'file_list.c',
  'launch.c',
  'project_colours.c',
  'project_documents.c',
  'project_names.c',
  'project_play.c',
  'project_sync.c',
  'project_window.c',
  'tile_editor.c',
)
