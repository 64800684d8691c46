suites += {'app': [
  ['audit', 'class', 'durability', 'generate', 'lab', 'learner', 'run', 'sharing'],
  [class_dep, classroom_dep],
]}
