"""What editors are offered: the language server and the formatter."""
