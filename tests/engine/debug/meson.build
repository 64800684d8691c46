suites += {'engine/debug': [['debugger'], [debug_dep]]}
