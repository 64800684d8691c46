registry = find_program('at-spi2-registryd',
  dirs: ['/usr/libexec', '/usr/lib', '/usr/lib/at-spi2-core'],
)
driver_uses = [
  support_dep,
  dependency('atspi-2', include_type: 'system'),
  dependency('gobject-2.0', include_type: 'system'),
  dependency('x11', include_type: 'system'),
]
driver_dep = declare_dependency(
  link_with: static_library('driver', 'display.c', 'driver.c',
    c_args: '-DREGISTRY_PROGRAM="@0@"'.format(registry.full_path()),
    dependencies: driver_uses,
  ),
  dependencies: driver_uses,
)

# Leaks are not looked for where GTK keeps much until the process ends, nor in the drivers, which
# lose a string now and then as they talk through libatspi.
without_leak_check = {'env': environment(test_variables + {'LSAN_OPTIONS': 'detect_leaks=0'})}

# These drive the program from outside; `parts` and `widgets` link its code.
suites += {'gui': [
  ['class', 'generate', 'lab', 'project', 'window', 'workbench'],
  [classroom_dep, driver_dep, nes_dep],
  without_leak_check,
]}
test('gui-parts', executable('gui-parts', 'test_parts.c', dependencies: [support_dep, gui_dep]),
  suite: 'gui',
  kwargs: test_options,
)
test('gui-widgets', executable('gui-widgets', 'test_widgets.c', dependencies: [driver_dep, gui_dep]),
  suite: 'gui',
  kwargs: test_options + without_leak_check,
)
