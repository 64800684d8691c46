suites += {'engine/check': [['scenario'], [check_dep]]}
