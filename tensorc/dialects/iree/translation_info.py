"""The attributes that name IREE's pipeline for a dispatch. tensorc has one pipeline, and only keeps them up to date."""

from __future__ import annotations

from tensorc.dialects.iree.lowering_config import parse_listed_levels
from tensorc.ir.attributes import Attribute, OpaqueAttr, spell
from tensorc.syntax.attribute_parser import DIALECT_ATTRIBUTES
from tensorc.syntax.parser import Parser

_CPU_PIPELINES = (
    "DoubleTilingExpert",
    "ConvTileAndDecomposeExpert",
    "Mmt4dTilingExpert",
    "BufferOpsTileAndVectorize",
    "DataTiling",
    "LinalgExtTileAndVectorize",
)
_GPU_PIPELINES = ("BaseLowering", "Distribute", "Vectorize", "VectorDistribute", "WinogradVectorize", "TileAndFuse")


def _todays_pipeline(older: str) -> str:
    """A pipeline that IREE has dropped becomes the nearest that it still has."""
    if older.startswith("CPU"):
        name = "DoubleTilingExpert" if older.startswith(("CPUDoubleTiling", "CPUTripleTiling")) else older[3:]
        return f"#iree_cpu.pipeline<{name if name in _CPU_PIPELINES else 'Default'}>"
    if older.startswith("LLVMGPU"):
        return f"#iree_gpu.pipeline<{older[7:] if older[7:] in _GPU_PIPELINES else 'Default'}>"
    return "#iree_codegen.no_pipeline"


def _parse_translation(parser: Parser) -> OpaqueAttr:
    parser.expect("<")
    if parser.accept("pipeline"):
        parser.expect("=")
    older = None if parser.peek("#") else parser.name()
    text = f"pipeline = {spell(parser.attribute()) if older is None else _todays_pipeline(older)}"
    settings: dict[str, Attribute] = {}
    while not parser.accept(">"):
        parser.accept(",")
        if parser.peek("{"):
            settings |= parser.dictionary()
            continue
        key = parser.word("a setting or '>'")
        parser.expect("=")
        value = parser.attribute()
        if key in ("codegen_spec", "workgroup_size", "subgroup_size"):
            text += f" {key} = {value if isinstance(value, int) else spell(value)}"
        elif value != ():
            settings[key] = value
    return OpaqueAttr("iree_codegen.translation_info", f"{text}, {spell(settings)}" if settings else text)


def _parse_compilation(parser: Parser) -> OpaqueAttr:
    """Older IREE also had the workgroup's size here."""

    def entry() -> str:
        key = parser.word("a setting")
        parser.expect("=")
        parse_short_form = {"lowering_config": parse_listed_levels, "translation_info": _parse_translation}.get(key)
        value = parse_short_form(parser) if parse_short_form and parser.peek("<") else parser.attribute()
        return f"{key} = {spell(value)}" if parse_short_form else ""

    return OpaqueAttr("iree_codegen.compilation_info", ", ".join(filter(None, parser.delimited("<", entry))))


DIALECT_ATTRIBUTES["iree_codegen.translation_info"] = _parse_translation
DIALECT_ATTRIBUTES["iree_codegen.translation.info"] = _parse_translation
DIALECT_ATTRIBUTES["iree_codegen.compilation_info"] = _parse_compilation
