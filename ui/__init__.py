"""The command line, the app and everything drawn. Internal."""
