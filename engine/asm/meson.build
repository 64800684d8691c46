asm_dep = declare_dependency(include_directories: root, dependencies: [base_dep, cpu_dep])
