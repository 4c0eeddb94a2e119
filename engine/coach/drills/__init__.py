"""The spots of /train and /puzzle, and what is said of them."""
