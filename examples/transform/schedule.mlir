// Schedules dense_layer.mlir. The register tile of 6x16 suits a CPU with 16 vectors of 8 floats, such as x86-64-v3.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %relu = transform.get_consumers_of_result %matmul[0] : (!op) -> !op
    %producers = transform.merge_handles %matmul, %fill : !op

    // A task makes 16 columns, and goes down them 6 rows at a time.
    %strip, %tasks = transform.structured.tile_using_forall %relu tile_sizes [0, 16] : (!op) -> (!op, !op)
    %in_task, %_ = transform.structured.fuse_into_containing_op %producers into %tasks : (!op, !op) -> (!op, !op)
    %last, %rows = transform.structured.tile_using_for %strip tile_sizes [6] : (!op) -> (!op, !op)
    %in_tile, %__ = transform.structured.fuse_into_containing_op %in_task into %rows : (!op, !op) -> (!op, !op)
    %product, %zeros = transform.split_handle %in_tile : (!op) -> (!op, !op)

    // Each task first copies its columns of the right matrix, so that they lie together.
    %padded, %pad, %none = transform.structured.pad %product
        {nofold_flags = [0, 1, 0], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
    %panel = transform.structured.hoist_pad %pad by 1 loops : (!op) -> !op

    // Four steps of the sum in each trip, on vectors.
    %step, %sum = transform.structured.tile_using_for %padded tile_sizes [0, 0, 4] : (!op) -> (!op, !op)
    %tiles = transform.merge_handles %zeros, %step, %last : !op
    transform.structured.vectorize %tiles : !op
    transform.yield
  }
}
