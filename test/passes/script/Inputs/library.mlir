!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @mark(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
    transform.annotate %ops "marked" : !op
    transform.yield
  }
  transform.named_sequence @number(%root: !op {transform.readonly}, %ops: !op {transform.readonly},
                                   %numbers: !transform.param<i64> {transform.readonly}) {
    transform.annotate %ops "number" = %numbers : !op, !transform.param<i64>
    transform.print %ops {name = "numbered"} : !op
    transform.yield
  }
}
