"""The ops of a script that find payload, move handles about, and apply whole passes."""

from __future__ import annotations

import re

from tensorc.dialects.transform import handles
from tensorc.dialects.transform.base import FUNCTIONAL, TYPED, TransformOp, define, define_all, flag, verify_positive
from tensorc.dialects.transform.clauses import POSITIONS, POSITIONS_SYNTAX, Members, custom, implied_end
from tensorc.ir.attributes import Attribute, DictAttr, OpaqueAttr, spell_string
from tensorc.ir.operation import Value
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_PARAM_OPERAND = "transform.param_operand"


def option_operand(op: TransformOp, option: Attribute) -> Value | None:
    """The parameter that a pass's option refers to, if it does."""
    if not isinstance(option, OpaqueAttr) or option.name != _PARAM_OPERAND:
        return None
    found, parameters = re.search(r"\d+", option.body or ""), op["dynamic_options"]
    if not found or int(found[0]) >= len(parameters):
        raise op.error(f"has the option {option}, but {len(parameters)} dynamic options")
    parameter: Value = parameters[int(found[0])]
    return parameter


def _parse_options(parser: Parser) -> Members:
    parameters: list[Value] = []

    def value() -> Attribute:
        if parser.peek("["):
            return tuple(parser.delimited("[", value))
        if not parser.peek_operand():
            return parser.attribute()
        parameters.append(parser.operand())
        return OpaqueAttr(_PARAM_OPERAND, f"index = {len(parameters) - 1} : i64")

    def entry() -> tuple[str, Attribute]:
        name = parser.name()
        parser.expect("=")
        return name, value()

    if not parser.accept("with"):
        return {}
    parser.expect("options", "=")
    return {"options": DictAttr(dict(parser.delimited("{", entry))), "dynamic_options": parameters}


def _print_options(op: TransformOp, printer: Printer) -> str:
    def spelt(option: Attribute) -> str:
        if isinstance(option, tuple):
            return f"[{', '.join(map(spelt, option))}]"
        parameter = option_operand(op, option)
        return printer.value(parameter) if parameter else printer.attribute(option)

    entries = ", ".join(f"{spell_string(name)} = {spelt(option)}" for name, option in op["options"].items())
    return entries and f"with options = {{{entries}}}"


def _verify_patterns(op: TransformOp) -> None:
    for inner in op.children():
        if not inner.name.startswith("transform.apply_patterns."):
            raise op.error("expected children ops to be sets of patterns").note(inner.location, "op without interface")


def _verify_split(op: TransformOp) -> None:
    if op["overflow_result"] is not None and not 0 <= op["overflow_result"] < len(op.results):
        raise op.error("overflow_result is not a valid result index")
    if not all(handles.are_alike(type, op.operands[0].type) for type in op.result_types):
        raise op.error("expects result types to implement the same transform interface as the operand type")


def _verify_equal_types(op: TransformOp) -> None:
    TransformOp.verify(op)
    if len({value.type for value in (*op.operands, *op.results)}) > 1 or not op.operands:
        raise op.error("requires the same type for all operands and results")


def _verify_replicate(op: TransformOp) -> None:
    if op.result_types != [value.type for value in op["handles"]]:
        raise op.error("needs a result of the same type for each handle")


def _verify_parent(op: TransformOp) -> None:
    TransformOp.verify(op)
    verify_positive(op, "nth_parent", op["nth_parent"])


define_all("apply_cse apply_dce apply_licm", "target:H", f"`to` $target {TYPED}")
define("verify", "target:H", f"$target {TYPED}")
define("annotate", "target:H label@name:str param:P?", "$target $label attr-dict (`=` $param^)? `:` type(operands)")
define(
    "apply_patterns",
    "target:H apply_cse:flag max_iterations:int=-1 max_num_rewrites:int=-1 patterns:region",
    f"`to` $target $patterns {TYPED}",
    terminator=None,
    verify=_verify_patterns,
)
define(
    "apply_registered_pass",
    "target:H! pass_name:str options:dict={} dynamic_options:P* -> H",
    f"$pass_name custom<options>($options) `to` $target {FUNCTIONAL}",
    **custom("options", _parse_options, _print_options),
)
define("cast", "target:H -> H", "$target attr-dict `:` type($target) `to` type($outputs)")
define("num_associations", "target:X -> P", f"$target {FUNCTIONAL}")
define("get_consumers_of_result", "target:H result_number:int -> H", f"$target `[` $result_number `]` {FUNCTIONAL}")
define("get_producer_of_operand", "target:H operand_number:int -> H", f"$target `[` $operand_number `]` {FUNCTIONAL}")
define("get_defining_op", "target:V -> H", f"$target {FUNCTIONAL}")
define(
    "get_parent_op",
    "target:H isolated_from_above:flag allow_empty_results:flag op_name:str? deduplicate:flag nth_parent:int=1 -> H",
    f"$target {FUNCTIONAL}",
    verify=_verify_parent,
)
define_all(
    "get_operand get_result",
    "target:H positions@raw_position_list:ints is_inverted:flag is_all:flag -> V",
    f"{POSITIONS_SYNTAX} {FUNCTIONAL}",
    **POSITIONS,
)
define("get_type", "target:V elemental:flag -> P", f"{flag('elemental')} $target {FUNCTIONAL}")
define("match.operation_empty", "target:H", f"$target {TYPED}")
define("match.operation_name", "target:H op_names:strs", f"$target ` ` $op_names {TYPED}")
define(
    "match.param.cmpi",
    "param:P reference:P predicate:eq|ne|lt|le|gt|ge",
    "$predicate $param `,` $reference attr-dict `:` type($param)",
    verify=_verify_equal_types,
)
define(
    "merge_handles",
    "handles:X* deduplicate:flag -> X",
    f"{flag('deduplicate')} $handles attr-dict `:` type($outputs)",
    verify=_verify_equal_types,
)
define(
    "split_handle",
    "target:X pass_through_empty_handle:bool=True fail_on_payload_too_small:bool=True overflow_result:int? -> X*",
    f"$target {FUNCTIONAL}",
    verify=_verify_split,
)
define("param.constant", "value:any -> P", "` ` $value attr-dict `->` type($outputs)")
define(
    "print",
    "target:H? label@name:str? assume_verified:flag use_local_scope:flag skip_regions:flag",
    "$target attr-dict (`:` type($target)^)?",
)
define(
    "replicate",
    "pattern:H handles:X* -> X*",
    f"`num` `(` $pattern `)` $handles {TYPED}",
    infer_types=lambda op: [value.type for value in op["handles"]],
    verify=_verify_replicate,
)
define("select", "target:H op_name:str -> H", f"$op_name `in` $target {FUNCTIONAL}")
define("debug.emit_remark_at", "target:X message:str", f"$target `,` $message {TYPED}")
define(
    "debug.emit_param_as_remark",
    "param:P anchor:H? message:str?",
    f"$param (`,` $message^)? (`at` $anchor^)? {TYPED}",
)
define(
    "tune.knob",
    "label@name:str options:any selected:any? -> P",
    "`<` $label `>` (`=` $selected^ `from`)? `options` `=` $options attr-dict `->` type($outputs)",
)
define("dlti.query", "target:H keys:array -> P", f"` ` $keys `at` $target {FUNCTIONAL}")
define("pdl_match", "root:H pattern_name:symbol -> H", f"$pattern_name `in` $root {FUNCTIONAL}")
define(
    "with_pdl_patterns",
    "root:H? body:region",
    "($root^ `:` type($root))? attr-dict-with-keyword $body",
    terminator=None,
    is_symbol_table=True,
)
define(
    "irdl.collect_matching",
    "root:H body:region -> H",
    "`in` $root `:` functional-type(operands, results) attr-dict-with-keyword $body",
    terminator=None,
)
define(
    "smt.constrain_params",
    "params:P* body:region -> P*",
    f"`(` $params `)` {FUNCTIONAL} custom<body>()",
    **implied_end("smt.yield"),
)
