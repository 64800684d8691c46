suites += {'app': [['durability', 'lab', 'learner', 'sharing'], [core_dep]]}
