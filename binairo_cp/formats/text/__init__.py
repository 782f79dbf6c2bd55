"""Puzzles in lines of text, or in the rows of a sheet.

1. ``line_kinds`` classifies each line alone: a row, a border, a note, a title and so on.
2. ``blocks`` gathers the rows that are meant as one grid, in the ``style`` of the first few.
3. ``plain``, ``drawn`` and ``padded`` each give their readings of a block, as ``drafts``.
4. ``accepting`` takes a block if exactly one reading is legal, with its ``surroundings``.
5. ``neighbours`` refuses a grid that may be a piece of the rows next to it, and ``scraps`` keeps
   damaged rows from passing for titles.

``reader`` walks the lines through these steps. ``puzzle_tables`` reads a table with a puzzle in
each row.
"""
