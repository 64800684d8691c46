check_dep = declare_dependency(include_directories: root, dependencies: [asm_dep, nes_dep])
