"""The app's pages, with no Kivy: a snapshot and words become what to show and what can be done."""
