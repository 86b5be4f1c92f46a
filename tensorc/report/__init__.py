"""`tensorc-compile --report`: one HTML page that shows what the compiler did, and why."""
