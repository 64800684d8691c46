gui_sources += files(
  'devices.c',
  'game_page.c',
  'keyboard.c',
  'keymap.c',
  'keys_dialog.c',
  'play_view.c',
  'player.c',
  'screen.c',
)
