content_dep = declare_dependency(include_directories: root, dependencies: [debug_dep, gio])
