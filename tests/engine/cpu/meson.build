suites += {'engine/cpu': [['cpu'], [asm_dep, nes_dep]]}
