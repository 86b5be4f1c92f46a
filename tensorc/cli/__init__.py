import gc

# Importing and parsing make many objects and no garbage. Python's default looks for some after every 700.
gc.set_threshold(100_000, 20)
