support_dep = declare_dependency(
  link_with: static_library('support', 'support.c', include_directories: root, dependencies: gio),
  include_directories: root,
  dependencies: gio,
)
