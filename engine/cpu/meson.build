cpu_dep = declare_dependency(
  link_with: static_library('cpu', 'disassemble.c', 'opcodes.c', include_directories: root),
  include_directories: root,
)
