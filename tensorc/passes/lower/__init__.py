"""The lower stage: leaves only what the back end translates, and checks its bounds."""
