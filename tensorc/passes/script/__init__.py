"""Applies transform scripts: to the IR beside them, or to the dispatches of a compile."""

TRANSFORM_SCRIPT_HELP = "a file with a transform script that schedules each dispatch"
