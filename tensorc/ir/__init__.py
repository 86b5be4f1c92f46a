"""The intermediate representation: ops, values, types, attributes and the verifier."""
