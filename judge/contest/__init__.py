"""A contest without its pages: time, ranking, visibility, storage and the queue."""
