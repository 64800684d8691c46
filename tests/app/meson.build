suites += {'app': [['audit', 'durability', 'lab', 'learner', 'run', 'sharing'], [core_dep]]}
