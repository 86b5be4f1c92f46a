"""Writes, as LLVM text, the functions that the header declares."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tensorc.backend.cpu import abi
from tensorc.backend.llvm.operands import quoted
from tensorc.ir.diagnostics import Diagnostic
from tensorc.runtime.c.interface import Function, Port

_HELPERS = """
@threads = internal global i32 0

define internal i64 @run.at_once(ptr %entry, ptr %inputs, ptr %results) {{
  %wanted = load atomic i32, ptr @threads monotonic, align 4
  %threads = call i64 @tensorc_prepare(i32 %wanted)
  %mode = call i64 @tensorc_reset_float_mode()
  %status = call i64 %entry(ptr @globals, i64 %threads, ptr %inputs, ptr %results)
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

# As `Turns` in system/turns.py. Zeros are an unlocked mutex.
_TURNS = """
@turn.running = internal global [64 x i8] zeroinitializer, align 64
@turn.next = internal global [64 x i8] zeroinitializer, align 64
@turn.once = internal global i32 0

define internal i64 @run.in_turn(ptr %entry, ptr %inputs, ptr %results) {
  call i32 @pthread_once(ptr @turn.once, ptr @turn.start)
  call void @turn.take()
  %status = call i64 @run.at_once(ptr %entry, ptr %inputs, ptr %results)
  call void @turn.end()
  ret i64 %status
}

define internal void @turn.start() {
  call i32 @pthread_atfork(ptr @turn.take, ptr @turn.end, ptr @turn.forget)
  ret void
}

define internal void @turn.take() {
  call i32 @pthread_mutex_lock(ptr @turn.next)
  call i32 @pthread_mutex_lock(ptr @turn.running)
  call i32 @pthread_mutex_unlock(ptr @turn.next)
  ret void
}

define internal void @turn.end() {
  call i32 @pthread_mutex_unlock(ptr @turn.running)
  ret void
}

define internal void @turn.forget() {
  call i32 @pthread_mutex_init(ptr @turn.next, ptr null)
  call i32 @pthread_mutex_init(ptr @turn.running, ptr null)
  ret void
}
"""


def wrappers_text(name: str, functions: dict[str, Function], failures: Sequence[abi.Failure], has_state: bool) -> str:
    """`functions` are by the symbols of their entry points. The text uses a table `@globals`."""
    messages = ["no error", *map(_message, failures), "a size that was passed is negative", "there is no such status"]
    lines = [_HELPERS.format(name=name, last=len(messages) - 1), _TURNS * has_state]
    for number, message in enumerate(messages):
        size = len(message.encode(errors="surrogateescape")) + 1
        lines.append(f"@message.{number} = private constant [{size} x i8] c{quoted(message + chr(0))}")
    pointers = ", ".join(f"ptr @message.{number}" for number in range(len(messages)))
    lines.append(f"@messages = private constant [{len(messages)} x ptr] [{pointers}]")
    for entry, function in functions.items():
        lines += _wrapper(
            entry, function, "run.in_turn" if has_state else "run.at_once", negative_size=len(failures) + 1
        )
    return "\n".join(lines)


def _message(failure: abi.Failure) -> str:
    message = failure.message.format(bytes="more bytes than there are") if failure.reports_bytes else failure.message
    return str(Diagnostic(failure.location, message)).replace("\0", "")


def _wrapper(entry: str, function: Function, runner: str, negative_size: int) -> Iterator[str]:
    # A dot keeps the names here apart from the parameters'.
    parameters = []
    for port in function.inputs:
        parameters += [f"{port.scalar or 'ptr'} %{port.name}", *(f"i64 %{size}" for size in port.sizes.values())]
    parameters += (f"ptr %{name}" for port in function.results for name in (port.name, *port.sizes.values()))
    yield f"declare i64 @{entry}(ptr, i64, ptr, ptr)"
    yield f"define i32 @{function.symbol}({', '.join(parameters)}) {{"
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
  %.status = call i64 @{runner}(ptr @{entry}, ptr %.inputs, ptr %.results)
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
