"""Rules and records: values in, values out. No camera, window, pin or thread."""
