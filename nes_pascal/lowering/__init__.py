"""Typed tree to IR. The order of evaluation that the language fixes is settled here."""
