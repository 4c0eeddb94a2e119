"""/train and /puzzle"""
