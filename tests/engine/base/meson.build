suites += {'engine/base': [['diagnostic', 'ini_file'], [base_dep]]}
