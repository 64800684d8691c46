style = import('fs').read('page.css').replace('"', '\\"').replace('\n', '\\n')
configure_file(input: 'page_style.h.in', output: 'page_style.h', configuration: {'STYLE': style})

content_uses = [debug_dep, gio, dependency('libarchive', include_type: 'system'), dependency('libcmark', include_type: 'system')]
content_dep = declare_dependency(
  link_with: static_library('content',
    'block.c',
    'block_screen.c',
    'course.c',
    'exercise.c',
    'exercise_grade.c',
    'files.c',
    'game.c',
    'html.c',
    'hunt.c',
    'lesson.c',
    'listing.c',
    'loader.c',
    'markdown.c',
    'pack.c',
    'quiz.c',
    'reference.c',
    'reference_entries.c',
    'search.c',
    'snippet.c',
    'verify.c',
    'withhold.c',
    'zip.c',
    dependencies: content_uses,
  ),
  dependencies: content_uses,
)
