"""The schemas that this release knows."""

REVISIONS = ("1", "2", "3", "4")  # oldest first; a test holds this to the migrations folder
# The earlier schemas that audit and copy can read without migrating them.
READABLE = ("1", "2", "3")
