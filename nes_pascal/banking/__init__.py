"""Spreads a compiled program and its assets over the banks of a big board.

It works on finished code, so sizes are exact and no choice of board costs a compilation. An
instruction that needs another bank is replaced by a call of a crossing, which maps that bank, runs
the instruction and maps the caller's bank again.
"""
