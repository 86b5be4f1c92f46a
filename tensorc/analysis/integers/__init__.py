"""What is provable about integers and sizes, for every stage and for the importers.

The `prover` holds polynomials and inequalities, and `facts` says what each op means to it. A pass that visits a
function in order keeps one `facts.Integers`. Any other rewrite asks single `queries`, which trace just the `origins` of
a value. `products` compares products of sizes without multiplying them out.
"""
