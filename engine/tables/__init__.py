"""What the product does, each as one transaction: open a table, play a move, and so on."""
