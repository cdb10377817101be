"""A Kivy part for each kind of widget in a view. Parts draw and take touches, and hold no rule."""
