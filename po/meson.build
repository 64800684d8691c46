# The interface. The course's translations are read from its own folder.
import('i18n').gettext('zeropage')
run_command('ln', '-sfn', meson.current_build_dir(), share / 'locale', check: true)
