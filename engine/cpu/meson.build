cpu_dep = declare_dependency(include_directories: root, dependencies: [])
