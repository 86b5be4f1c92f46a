"""The values that the ops of the gpu dialect give, and the launches and mapped loops that start threads."""

import numpy as np
import pytest
from small_kernels import CONSTANTS, SHARED, each_thread, kernel, run

import tensorc
from tensorc.interpreter.watch import ThreadRaces

AS_R = "%r = arith.index_cast %v : index to i32"
TENS = "%ten = arith.constant 10 : i32\n%x = arith.muli %n, %ten : i32\n%none = arith.constant -1 : i32\n"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("gpu.lane_id", [0, 1, 2, 3, 0, 1]),
        ("gpu.subgroup_id : index", [0, 0, 0, 0, 1, 1]),
        ("gpu.subgroup_size : index", [4] * 6),
        ("gpu.num_subgroups : index", [2] * 6),
        ("gpu.block_dim x", [6] * 6),
        ("gpu.thread_id y", [0] * 6),
    ],
)
def test_ids_and_sizes(query, expected):
    assert each_thread(f"%v = {query}\n{AS_R}", threads=6) == expected


@pytest.mark.parametrize(
    ("op", "expected"),
    [
        ("gpu.shuffle xor %x, %i1, %i4", [10, 0, 30, 20, 50, 40, 70, 60]),
        ("gpu.shuffle down %x, %i1, %i4", [10, 20, 30, -1, 50, 60, 70, -1]),
        ("gpu.shuffle up %x, %i2, %i4", [-1, -1, 0, 10, -1, -1, 40, 50]),
        ("gpu.shuffle idx %x, %i2, %i4", [20, 20, 20, 20, 60, 60, 60, 60]),
        ("gpu.shuffle xor %x, %i1, %i2", [10, 0, -1, -1, 50, 40, -1, -1]),
        ("gpu.rotate %x, 3, 4", [30, 0, 10, 20, 70, 40, 50, 60]),
        ("gpu.rotate %x, 1, 2", [10, 0, -1, -1, 50, 40, -1, -1]),
    ],
)
def test_exchanges(op, expected):
    assert each_thread(f"{TENS}%v, %valid = {op} : i32\n%r = arith.select %valid, %v, %none : i32") == expected


def test_value_from_no_lane_is_undefined():
    body = "%r, %valid = gpu.shuffle down %n, %i1, %i4 : i32\nmemref.store %r, %out[%t] : memref<8xi32>"
    with pytest.raises(tensorc.Error, match=r"(?s)element \[3\] .* depends on undefined.*from this 'gpu\.shuffle'"):
        tensorc.interpret(kernel("%out: memref<8xi32>", body), sanitize=True)["f"](np.zeros(8, np.int32))


COLLECTIVES = [
    # The op, what all eight threads get, and what threads 1, 2, 6 and 7 get when only they run it.
    ("gpu.subgroup_reduce add %x : (i32) -> i32", [60] * 4 + [220] * 4, [30, 30, 130, 130]),
    ("gpu.subgroup_reduce minsi %x cluster(size = 2) : (i32) -> i32", [0, 0, 20, 20, 40, 40, 60, 60], [10, 20, 60, 60]),
    (
        "gpu.subgroup_reduce add %x cluster(size = 2, stride = 2) : (i32) -> i32",
        [20, 40, 20, 40, 100, 120, 100, 120],
        [10, 20, 60, 70],
    ),
    ("gpu.subgroup_broadcast %x, first_active_lane : i32", [0] * 4 + [40] * 4, [10, 10, 60, 60]),
    ("gpu.subgroup_broadcast %x, specific_lane %i2 : i32", [20] * 4 + [60] * 4, [20, 20, 60, 60]),
    ("gpu.ballot %odd : i32", [0b1010] * 8, [0b10, 0b10, 0b1000, 0b1000]),
    ("gpu.all_reduce add %x {} : (i32) -> i32", [280] * 8, [160] * 4),
    (
        """gpu.all_reduce %x {
        ^bb0(%a: i32, %b: i32):
          %m = arith.maxsi %a, %b : i32
          gpu.yield %m : i32
        } : (i32) -> i32""",
        [70] * 8,
        [70] * 4,
    ),
]


@pytest.mark.parametrize(("op", "of_all", "of_some"), COLLECTIVES)
def test_collectives(op, of_all, of_some):
    start = f"{TENS}%odd = arith.trunci %n : i32 to i1\n"
    assert each_thread(f"{start}%r = {op}") == of_all
    some = f"""{start}%set = arith.constant 0xC6 : i32
      %bit = arith.shrui %set, %n : i32
      %runs = arith.trunci %bit : i32 to i1
      %r = scf.if %runs -> i32 {{
        %v = {op}
        scf.yield %v : i32
      }} else {{
        scf.yield %none : i32
      }}"""
    assert each_thread(some) == [-1, *of_some[:2], -1, -1, -1, *of_some[2:]]


def test_reduction_of_vectors_is_by_element():
    body = """%v = vector.from_elements %n, %i1 : vector<2xi32>
      %s = gpu.subgroup_reduce add %v : (vector<2xi32>) -> vector<2xi32>
      %r = vector.reduction <mul>, %s : vector<2xi32> into i32"""
    assert each_thread(body) == [6 * 4] * 4 + [22 * 4] * 4


def test_lane_0_works_on_whole_vectors():
    body = """%lane = gpu.lane_id
      %pair = vector.from_elements %n, %i1 : vector<2xi32>
      %s:2 = gpu.warp_execute_on_lane_0(%lane)[4] args(%pair : vector<2xi32>) -> (vector<1xi32>, i32) {
      ^bb0(%all: vector<8xi32>):
        %back = vector.shuffle %all, %all [6, 4, 2, 0] : vector<8xi32>, vector<8xi32>
        %hundred = arith.constant 100 : i32
        %own = arith.muli %n, %hundred : i32
        gpu.yield %back, %own : vector<4xi32>, i32
      }
      %e = vector.extract %s#0[0] : i32 from vector<1xi32>
      %r = arith.addi %e, %s#1 : i32"""
    assert each_thread(body) == [3, 2, 1, 0, 407, 406, 405, 404]


def test_atomics_run_for_each_thread():
    body = """%count = memref.alloc() : memref<i32, SHARED>
      memref.store %i0, %count[] : memref<i32, SHARED>
      gpu.barrier
      %ticket = memref.atomic_rmw addi %i2, %count[] : (i32, memref<i32, SHARED>) -> i32
      gpu.barrier
      %total = memref.load %count[] : memref<i32, SHARED>
      %r = arith.subi %total, %ticket : i32"""
    assert sorted(each_thread(body)) == list(range(2, 18, 2))


def test_threads_join_before_the_barrier_after_a_branching_loop():
    body = """cf.br ^head(%c0 : index)
    ^exit:
      %r = gpu.subgroup_reduce add %i1 uniform : (i32) -> i32
      gpu.barrier
      cf.br ^end
    ^head(%i: index):
      %j = arith.addi %i, %c1 : index
      %ends = arith.cmpi uge, %i, %t : index
      cf.cond_br %ends, ^exit, ^again
    ^again:
      cf.br ^head(%j : index)
    ^end:"""
    assert each_thread(body) == [4] * 8


def test_bound_that_an_id_breaks():
    with pytest.raises(tensorc.Error, match=r"'gpu\.thread_id' op gives 7, but promises less than 4"):
        each_thread(f"%v = gpu.thread_id x upper_bound 4\n{AS_R}")


IDS = """func.func @f(%out: memref<3x2xindex>) ATTRIBUTES {
  %x = gpu.thread_id x BOUND_X
  %y = gpu.thread_id y BOUND_Y
  %lane = gpu.lane_id
  memref.store %lane, %out[%y, %x] : memref<3x2xindex>
  return
}"""
PLAIN_IDS = IDS.replace("BOUND_X", "").replace("BOUND_Y", "")
CONFIG = """iree_codegen.dispatch_config @f workgroup_size = [2, 3] subgroup_size = 4 {
  %one = arith.constant 1 : index
  iree_codegen.yield %one, %one, %one : index, index, index
}"""


@pytest.mark.parametrize(
    ("text", "lanes"),
    [
        (PLAIN_IDS.replace("ATTRIBUTES", "attributes {gpu.known_block_size = array<i32: 2, 3, 1>}"), 32),
        (PLAIN_IDS.replace("ATTRIBUTES", "") + CONFIG, 4),
        (IDS.replace("ATTRIBUTES", "").replace("BOUND_X", "upper_bound 2").replace("BOUND_Y", "upper_bound 3"), 32),
    ],
)
def test_where_the_sizes_come_from(text, lanes):
    run(text, out := np.zeros((3, 2), np.int64))
    assert out.ravel().tolist() == [n % lanes for n in range(6)]


def test_size_that_nothing_states():
    with pytest.raises(tensorc.Error, match="asks which thread runs it, but doesn't say how many a workgroup has"):
        run(PLAIN_IDS.replace("ATTRIBUTES", ""), np.zeros((3, 2), np.int64))


def test_result_that_differs_among_threads():
    text = "func.func @f() -> index {\n%l = gpu.lane_id\nreturn %l : index\n}"
    with pytest.raises(tensorc.Error, match="gives another result 0 in each thread"):
        run(text)


REVERSE_ROW = """%x = memref.load %data[%b, %t] : memref<40x4xi32>
  memref.store %x, %own[] : memref<i32, 5>
  %y = memref.load %own[] : memref<i32, 5>
  memref.store %y, %shared[%t] : memref<4xi32, 3>
  gpu.barrier
  %back = affine.apply affine_map<(t) -> (3 - t)>(%t)
  %z = memref.load %shared[%back] : memref<4xi32, 3>
  memref.store %z, %data[%b, %t] : memref<40x4xi32>"""
BUFFERS = "workgroup(%shared: memref<4xi32, 3>) private(%own: memref<i32, 5>)"
HOST = f"func.func @f(%data: memref<40x4xi32>) {{\n{CONSTANTS}\n%rows = arith.constant 40 : index\n"
KERNEL = f"""gpu.module @m {{
  gpu.func @k(%data: memref<40x4xi32>) {BUFFERS} kernel {{
    %b = gpu.block_id x
    %t = gpu.thread_id x
    {REVERSE_ROW}
    gpu.return
  }}
}}"""
LAUNCHES = {
    "launch": f"""{HOST} gpu.launch blocks(%b, %by, %bz) in (%gx = %rows, %gy = %c1, %gz = %c1)
        threads(%t, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {BUFFERS} {{
        {REVERSE_ROW}
        gpu.terminator
      }}
      return
    }}""",
    "dynamic shared memory": f"""{HOST} gpu.launch blocks(%bx, %b, %bz) in (%gx = %c1, %gy = %rows, %gz = %c1)
        threads(%tx, %ty, %t) in (%sx = %c1, %sy = %c1, %sz = %c4) dynamic_shared_memory_size %i32 {{
        %bytes = gpu.dynamic_shared_memory : memref<?xi8, {SHARED}>
        %view = memref.view %bytes[%c8][] : memref<?xi8, {SHARED}> to memref<4xi32, {SHARED}>
        %shared = memref.memory_space_cast %view : memref<4xi32, {SHARED}> to memref<4xi32, 3>
        %own = memref.alloca() : memref<i32, 5>
        {REVERSE_ROW}
        gpu.terminator
      }}
      return
    }}""",
    "launch_func": f"""{KERNEL} {HOST} %start = gpu.wait async
      %copy, %made = gpu.alloc async [%start] () : memref<40x4xi32>
      %sent = gpu.memcpy async [%made] %copy, %data : memref<40x4xi32>, memref<40x4xi32>
      %done = gpu.launch_func async [%sent] @m::@k blocks in (%rows, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%copy : memref<40x4xi32>)
      gpu.wait [%done]
      gpu.memset %data, %i0 : memref<40x4xi32>, i32
      gpu.memcpy %data, %copy : memref<40x4xi32>, memref<40x4xi32>
      gpu.dealloc %copy : memref<40x4xi32>
      return
    }}""",
    "workgroup ids": kernel(
        "%data: memref<40x4xi32>",
        f"""%b = hal.interface.workgroup.id[0] upper_bound 40 : index
        %shared = memref.alloc() : memref<4xi32, 3>
        %own = memref.alloca() : memref<i32, 5>
        {REVERSE_ROW}""",
        threads=4,
    ),
    "hoisted out of a loop over workgroups": kernel(
        "%data: memref<40x4xi32>",
        f"""%shared = memref.alloc() : memref<4xi32, 3>
        %own = memref.alloca() : memref<i32, 5>
        scf.forall (%b) in (40) {{
          {REVERSE_ROW}
        }} {{mapping = [#iree_codegen.workgroup_mapping<x>]}}
        memref.dealloc %shared : memref<4xi32, 3>""",
        threads=4,
    ),
    "loops over workgroups and threads": f"""{HOST} scf.forall (%b) in (40) {{
        %shared = memref.alloc() : memref<4xi32, 3>
        %own = memref.alloca() : memref<i32, 5>
        scf.forall (%t) in (4) {{
          {REVERSE_ROW}
        }} {{mapping = [#gpu.thread<linear_dim_0>]}}
      }} {{mapping = [#gpu.block<x>]}}
      return
    }}""",
}


@pytest.mark.parametrize("races", ThreadRaces)
@pytest.mark.parametrize("name", LAUNCHES)
def test_each_workgroup_and_thread_has_its_own_buffers(name, races):
    data = np.arange(160, dtype=np.int32).reshape(40, 4)
    expected = data[:, ::-1].copy()
    assert run(LAUNCHES[name], data, races=races).thread_race is None
    assert (data == expected).all()


def test_kernel_is_called_by_itself():
    data = np.arange(160, dtype=np.int32).reshape(40, 4)
    expected = np.vstack([data[:3, ::-1], data[3:]])
    text = KERNEL.replace("kernel {", "kernel attributes {known_block_size = array<i32: 4, 1, 1>} {")
    tensorc.interpret(text, sanitize=True)["k"](data, workgroups=3)
    assert (data == expected).all()


def test_workgroups_share_the_axis():
    data = np.zeros((40, 4), np.int32)
    together, apart = (run(LAUNCHES["launch"], data, races=r).steps for r in (ThreadRaces.RECORD, ThreadRaces.REPORT))
    assert 10 * together < apart


def test_clusters():
    text = f"""func.func @f(%out: memref<12x3xindex>) {{
      {CONSTANTS}
      %six = arith.constant 6 : index
      gpu.launch clusters(%cx, %cy, %cz) in (%a = %c3, %b = %c1, %c = %c1)
          blocks(%bx, %by, %bz) in (%gx = %six, %gy = %c1, %gz = %c1)
          threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {{
        %id = gpu.global_id x
        %inner = gpu.cluster_block_id x
        %count = gpu.cluster_dim x
        %v = vector.from_elements %cx, %inner, %count : vector<3xindex>
        vector.store %v, %out[%id, %c0] : memref<12x3xindex>, vector<3xindex>
        gpu.terminator
      }}
      return
    }}"""
    run(text, out := np.zeros((12, 3), np.int64))
    assert out.tolist() == [[n // 6, n // 2 % 3, 2] for n in range(12)]


def test_mapping_says_which_iteration_a_lane_has():
    text = """func.func @f(%out: memref<2x3xindex>) {
      scf.forall (%i, %j) in (2, 3) {
        %lane = gpu.lane_id
        memref.store %lane, %out[%i, %j] : memref<2x3xindex>
      } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
      return
    }"""
    run(text, out := np.zeros((2, 3), np.int64))
    assert out.tolist() == [[0, 2, 4], [1, 3, 5]]


def test_loop_over_lanes_in_one_over_subgroups():
    text = """func.func @f(%x: tensor<3x32xi32>) -> tensor<3x32xi32> {
      %r = scf.forall (%w) in (3) shared_outs(%all = %x) -> tensor<3x32xi32> {
        %row = tensor.extract_slice %all[%w, 0] [1, 32] [1, 1] : tensor<3x32xi32> to tensor<32xi32>
        BARRIER
        %sums = scf.forall (%l) in (32) shared_outs(%own = %row) -> tensor<32xi32> {
          %e = tensor.extract %own[%l] : tensor<32xi32>
          %sum = gpu.subgroup_reduce add %e : (i32) -> i32
          %rest = arith.subi %sum, %e : i32
          %one = tensor.from_elements %rest : tensor<1xi32>
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %one into %own[%l] [1] [1] : tensor<1xi32> into tensor<32xi32>
          }
        } {mapping = [#iree_gpu.lane_id<0>]}
        scf.forall.in_parallel {
          tensor.parallel_insert_slice %sums into %all[%w, 0] [1, 32] [1, 1] : tensor<32xi32> into tensor<3x32xi32>
        }
      } {mapping = [#gpu.warp<linear_dim_0>]}
      return %r : tensor<3x32xi32>
    }"""
    x = np.arange(96, dtype=np.int32).reshape(3, 32)
    for barrier in ("", "gpu.barrier"):
        found = tensorc.interpret(text.replace("BARRIER", barrier), sanitize=True)["f"](x)
        assert (found == x.sum(1, keepdims=True) - x).all()


def test_mapped_loop_among_threads_with_more_iterations_than_those():
    body = """%empty = tensor.empty() : tensor<20xi32>
      %owners = scf.forall (%i) in (20) shared_outs(%all = %empty) -> tensor<20xi32> {
        %one = tensor.from_elements %n : tensor<1xi32>
        scf.forall.in_parallel {
          tensor.parallel_insert_slice %one into %all[%i] [1] [1] : tensor<1xi32> into tensor<20xi32>
        }
      } {mapping = [#gpu.thread<linear_dim_0>]}
      %at = affine.apply affine_map<(t) -> (19 - t)>(%t)
      %r = tensor.extract %owners[%at] : tensor<20xi32>"""
    assert each_thread(body) == [(19 - t) % 8 for t in range(8)]


UPDATES = {
    "by all": ("%new = tensor.insert %x into %old[%t] : tensor<8xi32>", list(range(70, -10, -10))),
    "by one": (
        """%is_it = arith.cmpi eq, %t, %c2 : index
        %new = scf.if %is_it -> tensor<8xi32> {
          %u = tensor.insert %x into %old[%t] : tensor<8xi32>
          scf.yield %u : tensor<8xi32>
        } else {
          scf.yield %old : tensor<8xi32>
        }""",
        [7, 7, 7, 7, 7, 20, 7, 7],
    ),
    "in a loop that some skip": (
        """%new = scf.for %i = %t to %c3 step %c8 iter_args(%a = %old) -> tensor<8xi32> {
          %u = tensor.insert %x into %a[%i] : tensor<8xi32>
          scf.yield %u : tensor<8xi32>
        }""",
        [7, 7, 7, 7, 7, 20, 10, 0],
    ),
}


@pytest.mark.parametrize("name", UPDATES)
@pytest.mark.parametrize("is_region", [False, True])
def test_barrier_merges_the_updates_of_a_tensor(name, is_region):
    update, expected = UPDATES[name]
    region = f"""%all = iree_gpu.barrier_region ins(%start : tensor<8xi32>) {{
      ^bb0(%old: tensor<8xi32>):
        {update}
        iree_gpu.yield %new : tensor<8xi32>
      }} : tensor<8xi32>"""
    plain = f"{update.replace('%old', '%start')}\n%all = iree_gpu.value_barrier %new : tensor<8xi32>"
    body = f"""{TENS}%start = arith.constant dense<7> : tensor<8xi32>
      {region if is_region else plain}
      %back = arith.subi %c7, %t : index
      %r = tensor.extract %all[%back] : tensor<8xi32>"""
    assert each_thread(body) == expected


@pytest.mark.parametrize("count", [4, 1500])
@pytest.mark.parametrize("mapping", ["#gpu.thread<linear_dim_0>", "#iree_codegen.workgroup_mapping<x>"])
def test_iterations_that_each_scatter_into_all_of_a_tensor(mapping, count):
    type = f"tensor<{count}xi32>"
    text = f"""func.func @f(%x: {type}) -> {type} {{
      %empty = tensor.empty() : {type}
      %r = scf.forall (%i) in ({count}) shared_outs(%all = %empty) -> {type} {{
        %one = tensor.extract_slice %x[%i] [1] [1] : {type} to tensor<1xi32>
        %new = iree_linalg_ext.map_store %one into %all {{
        ^bb0(%j: index):
          %to = affine.apply affine_map<(i) -> ({count - 1} - i)>(%i)
          %on = arith.constant true
          iree_linalg_ext.yield %to, %on : index, i1
        }} : tensor<1xi32> into {type} -> {type}
        scf.forall.in_parallel {{
          tensor.parallel_insert_slice %new into %all[0] [{count}] [1] : {type} into {type}
        }}
      }} {{mapping = [{mapping}]}}
      return %r : {type}
    }}"""
    x = np.arange(count, dtype=np.int32)
    assert (tensorc.interpret(text, sanitize=count < 10)["f"](x) == x[::-1]).all()


def test_each_thread_prints(capfd):
    body = r"""%x = arith.constant 0.125 : f16
      %minus = arith.subi %i0, %n : i32
      gpu.printf "same\n"
      gpu.printf "%ld: %3d %x %#o %5.2f%%\n", %t, %minus, %minus, %i8, %x : index, i32, i32, i32, f16"""
    tensorc.interpret(kernel("", body, threads=2))["f"]()
    assert capfd.readouterr().out == "same\nsame\n0:   0 0 010  0.12%\n1:  -1 ffffffff 010  0.12%\n"
    with pytest.raises(tensorc.Error, match=r"'gpu\.printf' op can't print i32 with '%s'"):
        run(kernel("", 'gpu.printf "%s", %n : i32'))


@pytest.mark.parametrize("name", LAUNCHES)
def test_compiling_for_a_cpu_names_the_op(name):
    with pytest.raises(
        tensorc.Error, match=r"'gpu\.\w+' op can be interpreted, but not compiled for a CPU.*--interpret"
    ):
        tensorc.compile(LAUNCHES[name])


def test_compiling_a_launch_for_a_gpu_names_the_stage_that_takes_it():
    with pytest.raises(tensorc.Error, match="--compile-from=lower"):
        tensorc.compile(next(iter(LAUNCHES.values())), target="sm_80", device="emulator")
