; One case a line.
