"""What is provable about integers and sizes.

`facts` describes a function to the `prover`, op by op. `ranges` answers quick questions about single values.
"""
