"""One package for each kind of forum."""
