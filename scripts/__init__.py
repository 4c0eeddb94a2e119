"""Tools that make files of the project: pictures, message catalogs and trained weights."""
