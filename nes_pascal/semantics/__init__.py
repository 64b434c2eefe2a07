"""Syntax tree to resolved, typed tree. Every error in a program is found here or earlier."""
