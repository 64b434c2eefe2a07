"""What the readers of worlds share: each describes a `Level`, which becomes a `World` here."""
