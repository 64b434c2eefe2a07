"""The answers that change text: fixes, renaming and formatting."""
