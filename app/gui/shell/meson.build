gui_sources += files(
  'application.c',
  'desktop.c',
  'outline.c',
  'preferences.c',
  'save_banner.c',
  'search_panel.c',
  'window.c',
  'window_actions.c',
)
