gui_sources += files(
  'appearance.c',
  'column.c',
  'diagnostic_list.c',
  'jobs.c',
  'markup.c',
  'session.c',
  'status.c',
  'widgets.c',
)
