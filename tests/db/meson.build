suites += {'db': [['profile'], [db_dep]]}
