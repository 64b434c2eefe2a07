"""The rules that need the whole program. They read only the typed tree."""
