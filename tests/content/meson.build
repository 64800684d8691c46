suites += {'content': [['course', 'text'], [content_dep]]}
