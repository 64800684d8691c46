support_dep = declare_dependency(
  link_with: static_library('support', 'support.c', include_directories: root, dependencies: gio),
  include_directories: root,
  dependencies: gio,
)

# Nestopia is looked for when a test runs, and the test is skipped without it.
multiarch = run_command(cc.cmd_array(), '-print-multiarch', check: false).stdout().strip()
peer_dep = declare_dependency(
  link_with: static_library('peer', 'nestopia.c', 'play.c',
    c_args: '-DNESTOPIA_CORE="/usr/lib/@0@/libretro/nestopia_libretro.so"'.format(multiarch),
    dependencies: [content_dep, cc.find_library('dl')],
  ),
  dependencies: content_dep,
)

classroom_dep = declare_dependency(
  link_with: static_library('classroom', 'classroom.c', dependencies: [support_dep, content_dep]),
  dependencies: [support_dep, content_dep],
)
