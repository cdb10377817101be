"""The touchscreen front end: the only code that imports Kivy. It draws views, and sends taps."""
