db_uses = [base_dep, gio, dependency('sqlite3', include_type: 'system')]
db_dep = declare_dependency(
  link_with: static_library('db',
    'database.c',
    'gradebook.c',
    'gradebook_read.c',
    'hand_in.c',
    'profile.c',
    'profile_attempts.c',
    'profile_drafts.c',
    'profile_merge.c',
    include_directories: root,
    dependencies: db_uses,
  ),
  include_directories: root,
  dependencies: db_uses,
)
