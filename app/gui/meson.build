gui_uses = [
  class_dep,
  math,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('gtksourceview-5', version: '>= 5.6', include_type: 'system'),
  dependency('sdl2', include_type: 'system'),
]

# Using anything newer than Debian 12 has is a warning, even on a newer system.
gui_versions = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-DGTK_SOURCE_VERSION_MIN_REQUIRED=GTK_SOURCE_VERSION_5_6',
  '-DGTK_SOURCE_VERSION_MAX_ALLOWED=GTK_SOURCE_VERSION_5_6',
]

gui_sources = [import('gnome').compile_resources('resources', 'zeropage.gresource.xml')]
subdir('class')
subdir('common')
subdir('debug')
subdir('editor')
subdir('exercise')
subdir('generate')
subdir('lesson')
subdir('play')
subdir('profile')
subdir('project')
subdir('shell')

# A library, so that tests and benchmarks can link the widgets too.
gui_dep = declare_dependency(
  link_whole: static_library('gui', gui_sources, c_args: gui_versions, dependencies: gui_uses),
  compile_args: gui_versions,
  dependencies: gui_uses,
)
zeropage = executable('zeropage', 'main.c', dependencies: gui_dep, install: true)

install_subdir('icons/scalable/apps', install_dir: get_option('datadir') / 'icons/hicolor/scalable')
