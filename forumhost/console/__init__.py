"""The hosts' console, the players' page and the export. They read the store and ask no forum."""
