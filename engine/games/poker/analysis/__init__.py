"""What each play is worth: ranges, a river solver, push or fold, and prizes by ICM."""
