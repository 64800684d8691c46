suites += {'app': [['durability', 'lab', 'learner', 'run', 'sharing'], [core_dep]]}
