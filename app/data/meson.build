datadir = get_option('datadir')
install_man('zeropage-cli.1')
install_data('completion.bash', rename: 'zeropage-cli',
  install_dir: datadir / 'bash-completion' / 'completions',
)
if get_option('gui').allowed()
  install_man('zeropage.1')
  install_data('org.zeropage.ZeroPage.desktop', install_dir: datadir / 'applications')
  install_data('org.zeropage.ZeroPage.metainfo.xml', install_dir: datadir / 'metainfo')
  install_data('org.zeropage.ZeroPage.mime.xml', rename: 'org.zeropage.ZeroPage.xml',
    install_dir: datadir / 'mime' / 'packages',
  )
endif
install_subdir('templates', install_dir: get_option('datadir') / 'zeropage')
