gui_sources += files(
  'picker.c',
  'profile_actions.c',
  'sign_in.c',
)
