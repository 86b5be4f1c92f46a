"""The models that choose schedules for a GPU: one module for each kind of dispatch, over a common `Plan`."""
