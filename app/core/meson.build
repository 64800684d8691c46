core_dep = declare_dependency(include_directories: root, dependencies: [content_dep, db_dep, json])
