grading_dep = declare_dependency(
  link_with: static_library('grading', 'grading.c', dependencies: [support_dep, check_dep]),
  dependencies: [support_dep, check_dep],
)

suites += {'engine/check': [['answers', 'contract', 'lanes', 'scenario'], [grading_dep]]}
