# Skipped unless it is given the ROMs: meson test conformance --test-args FOLDER
test('conformance',
  executable('conformance', 'conformance.c',
    c_args: '-DROM_LIST="@0@"'.format(meson.current_source_dir() / 'test-roms.tsv'),
    dependencies: [glib, nes_dep],
  ),
  suite: 'conformance',
  timeout: 600,
)
