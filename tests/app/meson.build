suites += {'app': [['durability', 'lab', 'learner'], [core_dep]]}
