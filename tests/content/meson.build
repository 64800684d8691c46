suites += {'content': [['course', 'games', 'text'], [content_dep, peer_dep]]}
