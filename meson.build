project('zeropage', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments(
    '-Wformat=2', '-Wno-format-nonliteral', '-Wmissing-prototypes', '-Wshadow',
    '-Wstrict-prototypes', '-Wvla', '-Wwrite-strings', '-Wno-missing-field-initializers',
  ),
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="zeropage"',
  '-DZEROPAGE_VERSION="@0@"'.format(meson.project_version()),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72',
  language: 'c',
)

root = include_directories('.')
glib = dependency('glib-2.0', version: '>= 2.72', include_type: 'system')
gio = dependency('gio-2.0', include_type: 'system')
json = dependency('json-glib-1.0', include_type: 'system')
math = cc.find_library('m')

# One static library a folder, in the order in which they may use each other.
subdir('engine/base')
subdir('engine/cpu')
subdir('engine/nes')
subdir('engine/asm')
subdir('engine/check')
subdir('engine/debug')
subdir('content')
subdir('content/generate')
subdir('db')
subdir('app/core')
subdir('app/cli')
subdir('app/data')
subdir('po')
if get_option('gui').allowed()
  subdir('app/gui')
endif
if get_option('tests')
  subdir('tests')
endif

install_subdir('lessons', install_dir: get_option('datadir') / 'zeropage')
