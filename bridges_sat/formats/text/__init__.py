"""What the text formats share. Bytes become `lines`, `blocks` of those a `table`, that an `entry`.

`looks` and `one_line` judge a line. `typed`, `headed` and `numbered` read rows as people type them.
"""
