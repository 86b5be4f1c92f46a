"""Writes, as LLVM text, the functions that the header declares."""

from __future__ import annotations

from collections.abc import Iterator

from tensorc.backend.cpu import abi
from tensorc.backend.executable import Executable
from tensorc.backend.llvm.operands import quoted
from tensorc.ir.diagnostics import Diagnostic
from tensorc.runtime.c.interface import Function, Interface, Port

_HELPERS = """
@threads = internal global i32 0

define internal i64 @run.at_once(ptr %globals, ptr %entry, ptr %inputs, ptr %results) {{
  %wanted = load atomic i32, ptr @threads monotonic, align 4
  %threads = call i64 @tensorc_prepare(i32 %wanted)
  %mode = call i64 @tensorc_reset_float_mode()
  %status = call i64 %entry(ptr %globals, i64 %threads, ptr %inputs, ptr %results)
  call void @tensorc_restore_float_mode(i64 %mode)
  ret i64 %status
}}

define void @{name}_set_threads(i32 %threads) {{
  store atomic i32 %threads, ptr @threads monotonic, align 4
  ret void
}}

define void @{name}_free(ptr %result) {{
entry:
  %is_null = icmp eq ptr %result, null
  br i1 %is_null, label %done, label %release
release:
  call void @tensorc_release(ptr %result)
  br label %done
done:
  ret void
}}

define ptr @{name}_error_message(i32 %status) {{
  %number = call i32 @llvm.umin.i32(i32 %status, i32 {last})
  %message_at = getelementptr ptr, ptr @messages, i32 %number
  %message = load ptr, ptr %message_at
  ret ptr %message
}}
"""

_INSTANCES = """
@instance.default = internal global {{%Instance, [{table_length} x ptr]}} zeroinitializer
@instance.once = internal global i32 0

define internal void @instance.add_default() {{
  call void @tensorc_add_instance(ptr @instance.default, ptr @instance.model)
  ret void
}}

define internal ptr @instance.or_default(ptr %instance) {{
  call i32 @pthread_once(ptr @instance.once, ptr @instance.add_default)
  %is_null = icmp eq ptr %instance, null
  %chosen = select i1 %is_null, ptr @instance.default, ptr %instance
  ret ptr %chosen
}}

define ptr @{create}() {{
  %instance = call ptr @tensorc_create_instance(ptr @instance.model)
  ret ptr %instance
}}

define void @{reset}(ptr %given) {{
  %instance = call ptr @instance.or_default(ptr %given)
  call void @tensorc_reset_instance(ptr %instance)
  ret void
}}

define void @{destroy}(ptr %instance) {{
  call void @tensorc_destroy_instance(ptr %instance)
  ret void
}}
"""

_RUN_WITH_STATE = """
define internal i64 @run.on(ptr %given, ptr %entry, ptr %inputs, ptr %results) {{
  %instance = call ptr @instance.or_default(ptr %given)
  %status = call i64 @tensorc_run_instance(
      ptr %instance, ptr @run.at_once, ptr %entry, ptr %inputs, ptr %results, i64 {first_refusal})
  ret i64 %status
}}
"""

_RUN_WITHOUT_STATE = """
define internal i64 @run.on(ptr %given, ptr %entry, ptr %inputs, ptr %results) {
  %status = call i64 @run.at_once(ptr @globals, ptr %entry, ptr %inputs, ptr %results)
  ret i64 %status
}
"""


def wrappers_text(name: str, interface: Interface, program: Executable) -> str:
    """The text uses a table `@globals`, and a `%Model` of instances.ll that is called `@instance.model`."""
    negative_size = len(program.failures) + 1
    messages = [
        "no error",
        *map(_message, program.failures),
        "a size that was passed is negative",
        "an earlier call failed after it had begun to change the state, which may now be half written; "
        f"call {interface.lifecycle['reset']} to start from the initial state",
        "can't allocate the memory of the mutable globals",
        "there is no such status",
    ]
    lines = [
        _HELPERS.format(name=name, last=len(messages) - 1),
        _INSTANCES.format(table_length=len(program.globals), **interface.lifecycle),
        _RUN_WITH_STATE.format(first_refusal=negative_size + 1) if program.has_state else _RUN_WITHOUT_STATE,
    ]
    for number, message in enumerate(messages):
        size = len(message.encode(errors="surrogateescape")) + 1
        lines.append(f"@message.{number} = private constant [{size} x i8] c{quoted(message + chr(0))}")
    pointers = ", ".join(f"ptr @message.{number}" for number in range(len(messages)))
    lines.append(f"@messages = private constant [{len(messages)} x ptr] [{pointers}]")
    for entry, function in zip(program.entries, interface.functions, strict=True):
        lines += _wrappers(entry, function, negative_size)
    return "\n".join(lines)


def _message(failure: abi.Failure) -> str:
    message = failure.message.format(bytes="more bytes than there are") if failure.reports_bytes else failure.message
    return str(Diagnostic(failure.location, message)).replace("\0", "")


def _wrappers(entry: str, function: Function, negative_size: int) -> Iterator[str]:
    # A dot keeps the names here apart from the parameters'.
    parameters = []
    for port in function.inputs:
        parameters += [f"{port.scalar or 'ptr'} %{port.name}", *(f"i64 %{size}" for size in port.sizes.values())]
    parameters += (f"ptr %{name}" for port in function.results for name in (port.name, *port.sizes.values()))
    yield f"declare i64 @{entry}(ptr, i64, ptr, ptr)"
    yield f"define i32 @{function.symbol}({', '.join(parameters)}) {{"
    yield f"  %.status = call i32 @{function.symbol_on_instance}({', '.join(['ptr null', *parameters])})"
    yield "  ret i32 %.status\n}"
    yield f"define i32 @{function.symbol_on_instance}({', '.join(['ptr %.instance', *parameters])}) {{"
    yield f"  %.inputs = alloca {abi.ARRAY}, i64 {len(function.inputs)}"
    yield f"  %.results = alloca i64, i64 {sum(2 + len(port.shape) for port in function.results)}"
    for position, port in enumerate(function.inputs):
        yield from _pass_input(port, position)
    sizes = [size for port in function.inputs for size in port.sizes.values()]
    yield "  %.signs0 = or i64 0, 0"
    yield from (f"  %.signs{number + 1} = or i64 %.signs{number}, %{size}" for number, size in enumerate(sizes))
    yield f"""\
  %.is_negative = icmp slt i64 %.signs{len(sizes)}, 0
  br i1 %.is_negative, label %.refuse, label %.call
.refuse:
  ret i32 {negative_size}
.call:
  %.status = call i64 @run.on(ptr %.instance, ptr @{entry}, ptr %.inputs, ptr %.results)
  %.succeeded = icmp eq i64 %.status, 0
  br i1 %.succeeded, label %.succeed, label %.fail
.fail:
  %.failure = and i64 %.status, {(1 << abi.FAILURE_BITS) - 1}
  %.number = trunc i64 %.failure to i32
  ret i32 %.number
.succeed:"""
    word = 0
    for port in function.results:
        yield from _give_result(port, word)
        word += 2 + len(port.shape)
    yield "  ret i32 0\n}"


def _pass_input(port: Port, position: int) -> Iterator[str]:
    name = elements = f"%{port.name}"
    if port.scalar:
        elements = f"{name}.slot"
        yield f"  {elements} = alloca {port.scalar}"
        yield f"  store {port.scalar} {name}, ptr {elements}"
    elif port.default:
        type, elements = f"[{len(port.default)} x i32]", f"{name}.chosen"
        yield f"  {name}.default = alloca {type}"
        yield f"  store {type} [{', '.join(f'i32 {number}' for number in port.default)}], ptr {name}.default"
        yield f"  {name}.is_null = icmp eq ptr {name}, null"
        yield f"  {elements} = select i1 {name}.is_null, ptr {name}.default, ptr {name}"
    yield f"  {name}.sizes = alloca i64, i64 {len(port.shape)}"
    # An entry point reads only the dynamic sizes.
    for axis, size in port.sizes.items():
        yield f"  %{size}.at = getelementptr i64, ptr {name}.sizes, i64 {axis}"
        yield f"  store i64 %{size}, ptr %{size}.at"
    for field, value in enumerate((elements, f"{name}.sizes")):
        yield f"  {name}.field{field} = getelementptr {abi.ARRAY}, ptr %.inputs, i64 {position}, i32 {field}"
        yield f"  store ptr {value}, ptr {name}.field{field}"


def _give_result(port: Port, word: int) -> Iterator[str]:
    name = f"%{port.name}"
    yield f"  {name}.at = getelementptr i64, ptr %.results, i64 {word}"
    yield f"  {name}.buffer = load ptr, ptr {name}.at"
    if port.scalar:
        yield f"  {name}.value = load {port.scalar}, ptr {name}.buffer"
        yield f"  store {port.scalar} {name}.value, ptr {name}"
        yield f"  call void @tensorc_release(ptr {name}.buffer)"
    else:
        yield f"  store ptr {name}.buffer, ptr {name}"
    for axis, size in port.sizes.items():
        yield f"  %{size}.at = getelementptr i64, ptr %.results, i64 {word + 2 + axis}"
        yield f"  %{size}.value = load i64, ptr %{size}.at"
        yield f"  store i64 %{size}.value, ptr %{size}"
