suites += {'content': [['text'], [content_dep]]}
