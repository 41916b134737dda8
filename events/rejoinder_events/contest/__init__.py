"""Contest: opposed percentile skills, judged by their margin."""
