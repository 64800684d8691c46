gui_sources += files(
  'class_actions.c',
  'class_exports.c',
  'class_window.c',
  'findings.c',
  'form.c',
  'marks_table.c',
  'menu_items.c',
  'student_pane.c',
)
