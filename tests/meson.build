# Every test is a GLib test program. G_TEST_SRCDIR and G_TEST_BUILDDIR are the two roots.
test_variables = {
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
  'XDG_CONFIG_DIRS': meson.current_build_dir(),
  'XDG_CONFIG_HOME': meson.current_build_dir(),
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.txt',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}
test_environment = environment(test_variables)
test_options = {'env': test_environment, 'protocol': 'tap', 'timeout': 600, 'depends': [cli]}

subdir('support')

# Each folder adds entries to `suites`: 'folder': [['topic', ...], [dependency, ...]],
# and may add a third item, of options for its tests.
# Topic `lexer` of folder `engine/asm` is the program tests/engine/asm/test_lexer.c.
suites = {}
subdir('engine/base')
subdir('engine/cpu')
subdir('engine/nes')
subdir('engine/asm')
subdir('engine/check')
subdir('engine/debug')
subdir('content')
subdir('db')
subdir('app')
if get_option('gui').allowed()
  subdir('gui')
endif
subdir('conformance')
subdir('bench')

foreach folder, suite : suites
  foreach topic : suite[0]
    name = folder.split('/')[-1] + '-' + topic
    program = executable(name, folder / 'test_' + topic + '.c',
      dependencies: [support_dep, suite[1]],
    )
    test(name, program, suite: folder.split('/')[-1], kwargs: test_options + suite.get(2, {}))
  endforeach
endforeach
