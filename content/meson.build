content_uses = [debug_dep, gio, dependency('libcmark', include_type: 'system')]
content_dep = declare_dependency(
  link_with: static_library('content',
    'files.c',
    'markdown.c',
    'reference.c',
    'reference_entries.c',
    dependencies: content_uses,
  ),
  dependencies: content_uses,
)
