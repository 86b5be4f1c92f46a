from tensorc import parse
from tensorc.dialects.sizes import shape_key


def test_size_passes_through_a_long_chain_of_loops():
    loops = "".join(
        f"""
        %t{i + 1} = scf.for %i{i} = %n to %n step %n iter_args(%a{i} = %t{i}) -> (tensor<?xindex>) {{
          %b{i} = tensor.insert %n into %a{i}[%n] : tensor<?xindex>
          scf.yield %b{i} : tensor<?xindex>
        }}"""
        for i in range(2000)
    )
    text = (
        f"func.func @f(%t0: tensor<?xindex>, %n: index) -> tensor<?xindex> {{{loops} return %t2000 : tensor<?xindex> }}"
    )
    body = parse(text).body.first.body
    assert shape_key(body.terminator.operands[0]) == shape_key(body.arguments[0])
