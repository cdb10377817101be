"""The mat: where it lies, its view from above, and the watcher that reads it."""
