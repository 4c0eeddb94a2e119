"""/league, and the job that runs each league's weeks."""
