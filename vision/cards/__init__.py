"""The cards on the table: their outlines, their fans, and which card each one is.

`recogniser` has the protocol, and `by_marker` and `by_print` are behind it. Everything here is
slow enough to keep off the screen's thread. Fields are names and values that mean nothing here.

Reading printed cards
    `library.Library(pictures, fields, when_covered)` holds the taught cards, and
    `ui.card_library.library_for` makes one from a card set. Set it as `MatWatcher.library`, or pass
    it to `read_mat`. An empty library still finds whole cards, as unsure ones. No mat is needed.
    After teaching, make the next library with `changed`, which keeps the work already done.
    `MatWatcher.reading` is true from when hands leave until the sighting comes.

    An unsure card's key begins with "?", and lasts while it lies there. `MatView.cut_out(card)`
    gives any seen card's `CutOut`: its upright `picture`, `guesses`, and whether it is `teachable`.
    A covered card that is like no taught one is only a doubt, so it has to be laid open once.
    The key of a sure covered card may be that of any card that agrees in `when_covered`.
    `view.image` is the frame that was read, and `pixels.to_jpeg` encodes a picture for keeping.

Teaching by the handful (this and what follows are in `vision.teaching`)
    `handful.handful_in(watcher.view)`, or `cut_out_handful(frame)`, gives every card row
    by row. Those that the library knows have a `key`. Cards should lie apart and upright.

Asking each thing once
    `survey.Survey(pictures)` takes the cards of one layout, so dishes and teas go apart.
    Ask which field each `Spot` is, if any, and then what each symbol or each `Look` means: a row of
    icons that add up is best asked by symbol, and a pattern by look. A symbol has one number in
    all spots. Two neighbouring spots may be parts of one field, and a field may be missed.

Guessing a new card
    `guessing.guess_fields(library, picture)` gives each field's likeliest values, and
    whether the first is sure. It fills what a survey missed too, once a few cards are described.
"""
