gui_sources += files(
  'document_view.c',
  'exercise_card.c',
  'figure.c',
  'inset.c',
  'page.c',
  'reference_page.c',
  'snippet_card.c',
  'table.c',
  'typesetter.c',
)
