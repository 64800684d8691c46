gui_sources += files(
  'exercise_pane.c',
  'exercise_tabs.c',
  'hint_ladder.c',
  'history_window.c',
  'marker.c',
  'quiz_view.c',
  'solution_window.c',
  'verdict_bar.c',
  'verdict_view.c',
)
