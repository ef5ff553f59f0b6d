"""The pages and the API of `judge serve`. Needs the `serve` extra."""
