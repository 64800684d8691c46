suites += {'app': [['audit', 'durability', 'generate', 'lab', 'learner', 'run', 'sharing'], [core_dep]]}
