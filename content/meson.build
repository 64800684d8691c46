content_uses = [debug_dep, gio, dependency('libcmark', include_type: 'system')]
content_dep = declare_dependency(
  link_with: static_library('content',
    'files.c',
    'markdown.c',
    dependencies: content_uses,
  ),
  dependencies: content_uses,
)
