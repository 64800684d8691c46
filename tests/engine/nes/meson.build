suites += {'engine/nes': [['cartridge', 'console', 'misuse', 'shortcuts'], [peer_dep]]}
